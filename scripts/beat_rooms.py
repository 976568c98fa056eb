#!/usr/bin/env python3
"""Tries to win each room of a hold that has a hostile monster, and prints the time and the moves of each win.

Every win is written as a demo, which `verify` must then pass. With --demos, it sets out to conquer the room from
the start of each of the hold's own demos instead, first without being shown the demo and then with it.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Line = dict[str, Any]


def lines(*command: object) -> list[Line]:
    done = subprocess.run([*map(str, command), "--json"], capture_output=True, text=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def solve(args: argparse.Namespace, room: str, *flags: object) -> Line:
    """Fails if the result has a demo that does not read back."""
    with tempfile.TemporaryDirectory() as folder:
        limits = ["--time-limit", args.seconds, "--threads", args.threads]
        result = lines(
            args.program, "solve", args.hold, "--all-rooms", "--room", room, "--demos", folder, *limits, *flags
        )[0]
        if "demo" in result:
            verified = lines(args.program, "verify", result["demo"], "--hold", args.hold)[0]
            if not verified.get("meets_goal"):
                sys.exit(f"{room}: its demo does not read back: {verified}")
    return result


def outcome(result: Line) -> str:
    if result.get("value") is not None:
        return f"won after {result['first']['seconds']:5.1f} s, in {result['value']} moves"
    return f"{result['status']}: {result.get('error') or result.get('furthest', {}).get('text') or result['reason']}"


def beat_rooms(args: argparse.Namespace) -> None:
    listed = lines(args.program, "rooms", args.hold, *(["--all-rooms"] if args.required else []))
    rooms = [room for room in listed if room.get("hostile") and (room["required"] or not args.required)]
    results = []
    for room in rooms:
        name = f"{room['level']}/{room['room']}"
        results.append(solve(args, name, "--goal", "win", *([] if args.shorten else ["--first"])))
        print(f"{name:32} {outcome(results[-1])}", flush=True)
    times = [result["first"]["seconds"] for result in results if result.get("value") is not None]
    counts = ", ".join(f"{sum(time <= most for time in times)} within {most} s" for most in (1, 10))
    impossible = sum(result["status"] == "impossible" for result in results)
    print(f"{len(times)} of {len(rooms)} won: {counts}; {impossible} called impossible")


def beat_demos(args: argparse.Namespace) -> None:
    for number, demo in enumerate(lines(args.program, "verify", args.hold, "--goal", "conquer"), 1):
        start = ["--start", demo["start"], "--facing", demo["facing"]]
        unseen = solve(args, demo["name"], "--goal", "conquer", *start)
        shown = solve(args, f"demo {number}", "--goal", "conquer")
        print(f"{demo['name']:24} person {demo['value']}, unseen {unseen['value']}, shown {shown['value']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path, help="path of the tarstuff binary")
    parser.add_argument("hold", type=Path)
    parser.add_argument("--seconds", type=float, default=60, help="for each room")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument(
        "--required", action="store_true", help="the rooms that the game requires, with tarstuff or not"
    )
    parser.add_argument("--shorten", action="store_true", help="spend the rest of the time on shortening each win")
    parser.add_argument("--demos", action="store_true", help="beat the hold's demos")
    args = parser.parse_args()
    (beat_demos if args.demos else beat_rooms)(args)


if __name__ == "__main__":
    main()
