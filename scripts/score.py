#!/usr/bin/env python3
"""Runs `tarstuff solve` on a suite and judges every answer against NAME.known.jsonl beside it.

Each solution is replayed here, and each claim must agree with what is known. Needs only Python 3.10,
except for --race, which also runs the solvers of peers.py on each room, under the same limits.
Exits 1 if any answer is wrong or any certificate is missing or refused.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from room import MAXIMISED, Room, parse

Json = dict[str, Any]

DECIDED = ("optimal", "impossible")


def gain(goal: str, value: int) -> int:
    """Orders values so that more is better."""
    return value if goal in MAXIMISED else -value


def fault(room: Room, answer: Json, known: Json) -> str | None:
    """Why the answer is wrong, or None."""
    status, value, bound = answer["status"], answer["value"], answer["bound"]
    if status in ("optimal", "feasible"):
        try:
            replayed = room.replay(answer["solution"])
        except ValueError as error:
            return str(error)
        if replayed != value:
            return f"the solution is worth {replayed}, not {value}"
        if bound is None or gain(room.goal, bound) < gain(room.goal, value) or status == "optimal" and bound != value:
            return f"bound {bound} does not fit value {value}"
    if status == "impossible" and (known["value"] is not None or known.get("solvable")):
        return "called impossible, but has a solution"
    if None not in (bound, known["value"]) and gain(room.goal, bound) < gain(room.goal, known["value"]):
        return f"bound {bound} excludes the known value {known['value']}"
    if value is not None and known["status"] in DECIDED:
        if known["value"] is None or gain(room.goal, value) > gain(room.goal, known["value"]):
            return f"a legal solution beats the known answer {known['value']}: one of the two models is wrong"
    return None


def behind(room: Room, answer: Json, known: Json) -> bool:
    if answer["status"] in DECIDED:
        return False
    if known["status"] in DECIDED or answer.get("value") is None:
        return known["status"] != "unknown" or known.get("solvable", False)
    return known["value"] is not None and gain(room.goal, answer["value"]) < gain(room.goal, known["value"])


def json_lines(command: list[str | Path]) -> list[Json]:
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode not in (0, 1, 3):
        raise SystemExit(f"{command[1]} exited with {run.returncode}: {run.stderr.strip()[-300:]}")
    return [json.loads(line) for line in run.stdout.splitlines()]


def certificate_fault(program: str, room: Room, answer: Json) -> str | None:
    if not answer.get("certificate"):
        return "no certificate"
    claim = json.loads(Path(answer["certificate"]).read_text())
    if replace(parse(claim["puzzle"])[0], name=room.name, goal=claim["goal"]) != room:
        return "the certificate is about another puzzle"
    if any(claim.get(key) != answer.get(key) for key in ("goal", "status", "value", "bound")):
        return "the certificate claims something else than the result"
    verdicts = json_lines([program, "check", answer["certificate"], "--json"])
    return None if [v["valid"] for v in verdicts] == [True] else f"certificate refused: {verdicts}"


def race(rooms: list[Room], answers: list[Json], seconds: float, threads: int) -> Json:
    """Compares with the fastest peer on each room: geometric mean over the rooms both decide."""
    import peers

    decided, ratios = dict.fromkeys([*peers.PEERS, "any"], 0), []
    for room, answer in zip(rooms, answers):
        runs = {peer: peers.solve(room, peer, seconds, threads) for peer in peers.PEERS}
        times = {peer: run["seconds"] for peer, run in runs.items() if run["status"] in DECIDED}
        for peer in [*times, "any"] if times else []:
            decided[peer] += 1
        if times and answer["status"] in DECIDED:
            ratios.append(max(min(times.values()), 1e-4) / max(answer["seconds"], 1e-4))
    return {"peers_decided": decided, "times_faster": round(statistics.geometric_mean(ratios), 1) if ratios else None}


def score(
    program: str,
    suite: Path,
    seconds: float,
    threads: int,
    certify: bool = False,
    only: str = "",
    flags: Sequence[str] = (),
    racing: bool = False,
) -> Json:
    blocks = [block for block in suite.read_text().split("\n---\n") if only in parse(block)[0].name]
    rooms = [parse(block)[0] for block in blocks]
    known = {row["name"]: row for row in map(json.loads, suite.with_suffix(".known.jsonl").read_text().splitlines())}
    with tempfile.TemporaryDirectory() as folder:
        chosen = Path(folder, suite.name)
        chosen.write_text("\n---\n".join(blocks))
        command: list[str | Path] = [
            program,
            "solve",
            chosen,
            "--json",
            "--time-limit",
            str(seconds),
            "--threads",
            str(threads),
            *flags,
        ]
        start = time.monotonic()
        answers = json_lines([*command, *["--certificates", folder] * certify])
        wall = time.monotonic() - start
        if wall > 1.2 * sum(a["seconds"] for a in answers) + 2:
            raise SystemExit(f"the run took {wall:.1f} s, far more than the results' `seconds` add up to")
        if [a["name"] for a in answers] != [r.name for r in rooms]:
            raise SystemExit(f"expected {len(rooms)} results in input order, got {len(answers)}")
        faults = {r.name: why for r, a in zip(rooms, answers) if (why := fault(r, a, known[r.name]))}
        start = time.monotonic()
        for room, answer in zip(rooms, answers) if certify else []:
            if why := certificate_fault(program, room, answer):
                faults.setdefault(room.name, why)
        checking = time.monotonic() - start
    return {
        "puzzles": len(rooms),
        "decided": sum(a["status"] in DECIDED for a in answers),
        "known_decided": sum(known[r.name]["status"] in DECIDED for r in rooms),
        "wrong": faults,
        "behind": [r.name for r, a in zip(rooms, answers) if behind(r, a, known[r.name])],
        "open": {a["name"]: [a.get("value"), a.get("bound")] for a in answers if a["status"] not in DECIDED},
        "solve_seconds": round(sum(a["seconds"] for a in answers), 2),
        "check_seconds": round(checking, 2),
    } | (race(rooms, answers, seconds, threads) if racing else {})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="path of the tarstuff binary")
    parser.add_argument("suite", type=Path)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--certify", action="store_true", help="also write and check every certificate")
    parser.add_argument("--only", default="", help="puzzles whose name contains this")
    parser.add_argument("--race", action="store_true", help="run the peers too")
    args, flags = parser.parse_known_args()
    report = score(args.program, args.suite, args.seconds, args.threads, args.certify, args.only, flags, args.race)
    print(json.dumps(report, indent=1))
    raise SystemExit(bool(report["wrong"]))
