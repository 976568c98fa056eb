#!/usr/bin/env python3
"""Has the program draw the pictures in docs/pictures again. The picture of a survey's report needs Chromium."""

import argparse
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs/pictures"
ROOMS = PICTURES / "rooms.room"
# Each file, with its room and the flag of `render`.
RENDERED = {
    "balance": ("Tar that is out of balance", "--proof"),
    "plates": ("A plate under each outside corner", "--solve"),
    "pairs": ("Balanced, but not in pairs", "--proof"),
    "mud": ("Mud takes one cut for each knot", "--solve"),
    "gel-colour": ("A plate on the wrong colour", "--proof"),
    "gel-chain": ("One chain of cuts", "--solve"),
    "gel-crossing": ("Two chains that would have to cross", "--proof"),
    "double-stab": ("A double stab", "--solve"),
}
# Each file, with the cuts that come first in the room "three kinds".
INSPECTED = {"knots": [], "after-cuts": ["--after", "2,1 7,1 15,3"]}


def render(program: Path) -> None:
    for file, (room, flag) in RENDERED.items():
        out = PICTURES / f"{file}.svg"
        subprocess.run([program, "render", ROOMS, "--room", room, flag, "--threads", "1", "--out", out], check=True)


def standalone(inline: str, tiles: str) -> str:
    """Makes a file of a picture of the workbench: on white, with the tiles that it uses, and without balances."""
    patterns = re.findall(r'(<pattern id="([^"]+)".*?</pattern>)', tiles)
    used = "".join(pattern for pattern, name in patterns if f"#{name})" in inline)
    opening, body = re.sub(r'<g class="value".*?</g>', "", inline).split(">", 1)
    ground = '<rect x="-5" y="-5" width="100%" height="100%" fill="#fff"/>'
    return f'{opening} width="720"><defs stroke-linecap="round" stroke-linejoin="round">{used}</defs>{ground}{body}\n'


def inspect(program: Path, folder: str) -> None:
    """Only the workbench draws every knot and every cuttable square."""
    serve = [str(program), "serve", "--listen", "127.0.0.1:0", "--database", "sqlite://jobs.sqlite", "--log", "off"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = server.stdout.readline().split()[-1]
            tiles = urlopen(f"{url}/tiles.svg").read().decode()
            for file, after in INSPECTED.items():
                room = subprocess.check_output([program, "export", ROOMS, "--room", "three kinds", *after], text=True)
                answer = json.load(urlopen(f"{url}/api/v1/inspect", json.dumps({"puzzle": room}).encode()))
                (PICTURES / f"{file}.svg").write_text(standalone(answer["picture"]["svg"], tiles))
        finally:
            server.terminate()


def photograph_survey(program: Path, folder: str) -> None:
    # The exit code is 1, since a room of this hold cannot be won.
    subprocess.run([program, "survey", ROOT / "data/audits/cellars.hold", "--out", folder, "--threads", "1"])
    chromium = [os.environ.get("CHROMIUM", "chromium"), "--headless", "--no-sandbox", "--hide-scrollbars"]
    shot = ["--window-size=1100,1025", f"--screenshot={PICTURES / 'survey.png'}", f"{folder}/report.html"]
    subprocess.run([*chromium, *shot], check=True, capture_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="path of the tarstuff binary")
    program = parser.parse_args().program.resolve()
    render(program)
    with tempfile.TemporaryDirectory() as folder:
        inspect(program, folder)
        photograph_survey(program, folder)


if __name__ == "__main__":
    main()
