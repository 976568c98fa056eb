#!/usr/bin/env python3
"""Measures the program's certificates, threads, limits, scaling, audits and batches, for docs/performance.md.

Run it on an idle Linux machine with two cores or more. It takes about ten minutes.
"""

import argparse
import itertools
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from score import DECIDED, Json, json_lines

SUITES = Path(__file__).parent.parent / "data" / "suites"
# Short runs are repeated, and the fastest counts. Rivals take turns, since a machine's speed drifts.
REPEATS = 5


def solve(program: str, text: str, *flags: str, command: str = "solve") -> list[Json]:
    with tempfile.NamedTemporaryFile("w", suffix=".room") as file:
        print(text, file=file, flush=True)
        return json_lines([program, command, file.name, "--json", *flags])


def seconds(program: str, text: str, *flags: str) -> float:
    return sum(result["seconds"] for result in solve(program, text, *flags))


def rooms(suite: str, name: str = "") -> list[str]:
    return [room for room in (SUITES / f"{suite}.room").read_text().split("\n---\n") if name in room]


def certificates(program: str) -> None:
    medium, flags = "\n---\n".join(rooms("medium")), ["--threads", "1", "--time-limit", "10"]
    with tempfile.TemporaryDirectory() as folder:
        runs = [
            (seconds(program, medium, *flags), seconds(program, medium, *flags, "--certificates", folder))
            for _ in range(REPEATS)
        ]
        plain, certified = map(min, zip(*runs, strict=True))
        files, checks = sorted(Path(folder).iterdir()), []
        for file in files:
            start = time.monotonic()
            subprocess.run([program, "check", file], check=True, capture_output=True)
            checks.append(1000 * (time.monotonic() - start))
        sizes = [file.stat().st_size / 1000 for file in files]
    print(f"medium takes {plain:.3f} s, and {certified:.3f} s with certificates: {certified / plain - 1:+.1%}")
    print(f"checking takes {statistics.median(checks):.1f} ms in the median, and at most {max(checks):.1f} ms")
    print(f"a certificate has {statistics.median(sizes):.1f} kB in the median, and at most {max(sizes):.0f} kB")


def mirror_images(room: str) -> list[str]:
    """The room itself comes first. It must have no squares in its header."""

    def mirrored(layer: re.Match[str], across: int, down: int) -> str:
        return "".join(row[::across] + "\n" for row in layer[0].splitlines()[::down])

    layers = re.compile(r"(^[^:\n]+\n)+", re.MULTILINE)
    ways = itertools.product((1, -1), repeat=2)
    return [layers.sub(partial(mirrored, across=across, down=down), room.strip() + "\n") for across, down in ways]


def threads(program: str) -> None:
    """Luck can change a search's time tenfold, so each room is also solved in its mirror images."""
    ratios = []
    for room in rooms("full"):
        [first] = solve(program, room, "--threads", "1", "--time-limit", "10")
        if first["status"] not in DECIDED or first["seconds"] <= 1:
            continue
        for image in mirror_images(room):
            one, two = (seconds(program, image, "--threads", count, "--time-limit", "10") for count in "12")
            ratios.append(one / two)
            print(f"{first['name']}: {one:.2f} s on one thread, {two:.2f} s on two")
    print(f"two threads are {statistics.geometric_mean(ratios):.2f} times as fast, as a geometric mean")


def peak_megabytes(command: list[str], text: str, pause: float = 0.001) -> float:
    """Watches the process's own high-water mark, since the one that Python is told includes Python."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        assert process.stdin
        process.stdin.write(text)
        process.stdin.close()
        peak = 0
        while process.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(pause)
    return peak / 1024


def limits(program: str) -> None:
    [hard] = rooms("full", "gel-tight-most-babies")
    for algorithm in ("auto", "bfs", "astar"):
        for limit in ("0.1", "1", "5"):
            start = time.monotonic()
            solve(program, hard, "--algorithm", algorithm, "--time-limit", limit)
            print(f"{algorithm} with {limit} s takes {time.monotonic() - start:.3f} s")
        for limit in ("50", "100"):
            flags = ["--algorithm", algorithm, "--time-limit", "15", "--memory-limit", f"{limit}M"]
            print(f"{algorithm} with {limit} MiB takes {peak_megabytes([program, 'solve', '-', *flags], hard):.1f} MiB")


def rectangles(program: str) -> None:
    for width, height, swords in ((37, 32, 1), (119, 100, 1), (38, 32, 2)):
        text = "\n".join(["T" * width] * height)
        results = [solve(program, text, "--threads", "1", "--swords", str(swords))[0] for _ in range(REPEATS)]
        best = min(results, key=lambda result: result["seconds"])
        answer = json.dumps([best["status"], best["value"]])
        print(f"{width}x{height} of tar, swords {swords}: {answer} in {1000 * best['seconds']:.1f} ms")


def audits(program: str) -> None:
    known = [json.loads(line) for line in (SUITES / "medium.known.jsonl").read_text().splitlines()]
    intended = [
        f"solution: {it['solution']}\n{room}"
        for room, it in zip(rooms("medium"), known, strict=True)
        if it["solution"] is not None
    ]
    results = solve(program, "\n---\n".join(intended), "--threads", "1", "--time-limit", "10", command="audit")
    times = [result["seconds"] for result in results if result["complete"]]
    print(
        f"{len(times)} of {len(results)} are audited in full: "
        f"{statistics.median(times):.3f} s in the median, at most {max(times):.1f} s"
    )


def batches(program: str) -> None:
    """Each puzzle has a name of its own, so each gets its own certificate."""
    small = rooms("small")
    for count in (1_000, 10_000):
        named = (small[at % len(small)].replace("name: ", f"name: {at} ") for at in range(count))
        text = "\n---\n".join(named)
        commands = ("solve --json", "solve --json --certificates {}", "batch --out {}")
        runs: dict[str, list[tuple[float, float]]] = {command: [] for command in commands}
        for command in commands * REPEATS:
            with tempfile.TemporaryDirectory() as folder:
                os.sync()
                start = time.monotonic()
                peak = peak_megabytes([program, *command.format(folder).split(), "-"], text, pause=0.02)
                runs[command].append((time.monotonic() - start, peak))
        for command, (taken, peak) in zip(commands, map(min, runs.values()), strict=True):
            print(f"{count} puzzles, {command}: {taken:.2f} s and {peak:.1f} MiB")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (certificates, threads, limits, rectangles, audits, batches)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="path of the tarstuff binary")
    parser.add_argument("--only", choices=measures)
    args = parser.parse_args()
    for name in [args.only] if args.only else measures:
        measures[name](args.program)
