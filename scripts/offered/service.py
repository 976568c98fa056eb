"""The JSON fields of the service's answers, found by asking a server of our own on loopback."""

import base64
import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

from .lines import CORRIDOR, PLATE, STRIP
from .shape import shape


@contextmanager
def server(program: Path, folder: Path) -> Iterator[int]:
    """Gives the port."""
    command = [str(program), "serve", "--listen", "127.0.0.1:0", "--database", "sqlite://jobs.sqlite", "--log", "off"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            assert process.stdout
            said = process.stdout.readline()
            listening = re.search(r"Listening on http://127\.0\.0\.1:(\d+)", said)
            if not listening:
                raise RuntimeError(f"`tarstuff serve` did not start: {said}")
            yield int(listening[1])
        finally:
            process.terminate()


def ask(port: int, method: str, path: str, body: object = None) -> str:
    """A path without a leading slash is one of the API. A body that is not bytes is sent as JSON."""
    connection = HTTPConnection("127.0.0.1", port, timeout=300)
    try:
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request(method, path if path.startswith("/") else f"/api/v1/{path}", content)
        return connection.getresponse().read().decode()
    finally:
        connection.close()


def answers(port: int, data: Path) -> Iterator[str]:
    hold = (data / "holds/tar-and-mud.hold").read_bytes()
    certificate = (data / "certificates/clear.cert.json").read_bytes()
    yield from job(port, "jobs", {"puzzle": f"{STRIP}---\nmap:\nT?T\n", "batch": "night"})
    yield from job(port, "jobs", {"hold": base64.b64encode(hold).decode(), "room": "entrance"})
    yield from job(port, "audit", {"puzzle": STRIP, "lynchpins": ["1,0"], "attempt": "1,0"})
    demo = (data / "holds/tar-and-mud.demo").read_bytes()
    room = f"room?place={json.loads(ask(port, 'POST', 'atlas', hold))['rooms'][0]['place']}"
    with_demo = json.loads(ask(port, "POST", room, hold))["demos"][0]["puzzle"]
    samples = [
        ("GET", "jobs?limit=1", None),
        ("GET", "batches", None),
        ("GET", "limits", None),
        ("GET", "/healthz", None),
        ("POST", "jobs", {"puzzle": "map:\nT?T\n"}),
        ("POST", "holds", hold),
        ("POST", "verify", {"puzzle": STRIP, "solution": "1,0"}),
        ("POST", "verify", {"puzzle": STRIP, "solution": "0,0"}),
        ("POST", "verify", {"puzzle": CORRIDOR, "solution": "5"}),
        ("POST", "check", certificate),
        ("POST", "explain", certificate),
        ("POST", "open", hold),
        ("POST", "inspect", {"puzzle": PLATE}),
        ("POST", "play", {"puzzle": STRIP, "solution": "1,0"}),
        ("POST", "play", {"puzzle": CORRIDOR, "solution": "5"}),
        ("POST", "outlook", {"puzzle": STRIP, "solution": ""}),
        ("POST", "render", {"puzzle": STRIP, "solution": "1,0"}),
        ("GET", "elements", None),
        ("GET", "given", None),
        ("POST", "atlas", hold),
        ("POST", room, hold),
        ("POST", "demos", {"hold": base64.b64encode(hold).decode(), "demo": base64.b64encode(demo).decode()}),
        ("POST", "inspect", {"puzzle": with_demo}),
        ("POST", "recast", {"puzzle": with_demo, "after": "6"}),
        ("POST", "demo", {"puzzle": with_demo}),
        ("POST", "export", {"puzzle": with_demo}),
    ]
    for method, path, body in samples:
        route = path.partition("?")[0]
        yield from shape(f"{method} {route}", json.loads(ask(port, method, path, body)))


def job(port: int, route: str, request: object) -> Iterator[str]:
    accepted = json.loads(ask(port, "POST", route, request))
    if "id" not in accepted:
        raise RuntimeError(f"POST {route} gave no job: {accepted}")
    yield from shape(f"POST {route}", accepted)
    path = f"jobs/{accepted['id']}"
    # The first stream lasts until the job ends. What the second says does not depend on timing.
    ask(port, "GET", f"{path}/events")
    for event, data in re.findall(r"event: ?(\w+)\ndata: ?(.*)", ask(port, "GET", f"{path}/events")):
        yield from shape(f"event {event}", json.loads(data))
    yield from shape("GET jobs/ID/puzzles/INDEX", json.loads(ask(port, "GET", f"{path}/puzzles/0")))
    yield from shape("GET jobs/ID", json.loads(ask(port, "GET", path)))
