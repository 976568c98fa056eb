#!/usr/bin/env python3
"""Measures two workers against one, and the API while every core is solving, for docs/performance.md.

Run it on an idle machine with two cores or more. It takes about five minutes.
"""

import argparse
import http.client
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from measure import rooms, solve
from score import DECIDED, Json

STRIP = "TTT\nTTT\n"


class Client:
    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address, timeout=60)

    def ask(self, path: str, body: Json | None = None) -> Json:
        text = None if body is None else json.dumps(body).encode()
        self.connection.request("GET" if body is None else "POST", path, text)
        response = self.connection.getresponse()
        answer: Json = json.load(response)
        if response.status >= 400:
            raise SystemExit(f"{path}: {answer['error']}")
        return answer

    def submit(self, job: Json) -> str:
        return "/api/v1/jobs/" + str(self.ask("/api/v1/jobs", job)["id"])

    def until(self, job: str, state: str) -> Json:
        while (found := self.ask(job))["state"] != state:
            if found["state"] not in ("queued", "running"):
                raise SystemExit(f"a job is {found['state']}, not {state}")
            time.sleep(0.1)
        return found


@contextmanager
def running(*command: str) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen([*command, "--log", "warn"], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def service(program: str, database: str | None, workers: int) -> Iterator[Client]:
    """A server, and workers that are programs of their own."""
    with ExitStack() as stack:
        database = database or f"sqlite://{stack.enter_context(tempfile.TemporaryDirectory())}/jobs.sqlite"
        flags = ["--listen", "127.0.0.1:0", "--workers", "0", "--database", database]
        server = stack.enter_context(running(program, "serve", *flags))
        assert server.stdout
        address = server.stdout.readline().strip().removeprefix("Listening on http://")
        for _ in range(workers):
            stack.enter_context(running(program, "worker", "--database", database))
        yield Client(address)


def workers(args: argparse.Namespace) -> None:
    """Only rooms that get decided count: any number of workers can wait out a time limit side by side."""
    suite = rooms("full")
    tried = solve(args.program, "\n---\n".join(suite), "--threads", "1", "--time-limit", str(args.seconds))
    decided = [(it["seconds"], room) for it, room in zip(tried, suite, strict=True) if it["status"] in DECIDED]
    hard = [room for _, room in sorted(decided, reverse=True)[:8] for _ in range(2)]
    times, values = [], []
    for count in (1, 2):
        with service(args.program, args.database, count) as client:
            start = time.monotonic()
            job = client.until(client.submit({"puzzle": "\n---\n".join(hard), "time_limit": 600}), "done")
            times.append(time.monotonic() - start)
            values.append([(it["status"], it["value"]) for it in job["results"]])
    if values[0] != values[1]:
        raise SystemExit("one worker and two disagree")
    one, two = times
    print(f"{len(hard)} hard rooms take {one:.1f} s with one worker and {two:.1f} s with two: {one / two:.2f}x")


def latency(args: argparse.Namespace) -> None:
    cores, [hard] = os.cpu_count() or 2, rooms("full", "gel-tight-most-babies")
    with service(args.program, args.database, cores) as client:
        jobs = [client.submit({"puzzle": hard, "time_limit": 600}) for _ in range(cores)]
        for job in jobs:
            client.until(job, "running")
        requests: dict[str, Callable[[], object]] = {
            "health": lambda: client.ask("/healthz"),
            "job": lambda: client.ask(jobs[0]),
            "list": lambda: client.ask("/api/v1/jobs?limit=20"),
            "submit": lambda: client.submit({"puzzle": STRIP}),
            "verify": lambda: client.ask("/api/v1/verify", {"puzzle": STRIP, "solution": "1,0"}),
        }
        times: dict[str, list[float]] = {name: [] for name in requests}
        for _ in range(args.requests):
            for name, request in requests.items():
                start = time.monotonic()
                request()
                times[name].append(1000 * (time.monotonic() - start))
                # Back to back, the client would keep a core from the solvers.
                time.sleep(0.005)
        if any(client.ask(job)["state"] != "running" for job in jobs):
            raise SystemExit("the workers were not busy throughout")
        for job in jobs:
            client.ask(f"{job}/cancel", {})
    times["all"] = [it for samples in times.values() for it in samples]
    for name, samples in times.items():
        median, p99 = statistics.median(samples), statistics.quantiles(samples, n=100, method="inclusive")[98]
        print(f"{name} with {cores} cores solving: {median:.1f} ms in the median, {p99:.1f} ms at the 99th percentile")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (workers, latency)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="path of the tarstuff binary")
    parser.add_argument("--only", choices=measures)
    parser.add_argument("--database", help="a database that nothing else uses; the default is a new SQLite file")
    parser.add_argument("--seconds", type=float, default=5, help="the time in which a hard room must be decided")
    parser.add_argument("--requests", type=int, default=1000, help="how many requests of each kind to time")
    args = parser.parse_args()
    for name in [args.only] if args.only else measures:
        measures[name](args)
