#!/usr/bin/env python3
"""Races tarstuff against clingo, CP-SAT and Fast Downward, and prints a table by family.

Each solver gets one thread and the same time for each room. The peers' runs are kept in the output
folder and used again, so delete it to run them afresh. `compare.sh` installs what this needs.
"""

import argparse
import json
import statistics
from collections import defaultdict
from pathlib import Path

import peers
from room import Room, parse
from score import DECIDED, Json, json_lines

NAMES = {"tarstuff": "tarstuff", "clingo": "clingo", "cpsat": "CP-SAT", "downward": "Fast Downward"}
BEST_PEER = "best peer"
# Shorter times than this are noise.
LEAST_SECONDS = 1e-4

# For each solver, the seconds that it took on each room that it decided.
Times = dict[str, dict[str, float]]


def peer_runs(peer: str, rooms: list[Room], seconds: float, kept: Path) -> list[Json]:
    runs = [json.loads(line) for line in kept.read_text().splitlines()] if kept.exists() else []
    for room in rooms[len(runs) :]:
        runs.append(peers.solve(room, peer, seconds, 1))
        with kept.open("a") as file:
            print(json.dumps(runs[-1]), file=file)
    return runs


def measure(program: str, suite: Path, rooms: list[Room], seconds: float, out: Path) -> Times:
    runs = {
        peer: peer_runs(peer, rooms, seconds, out / f"{suite.stem}-{peer}-{seconds:g}s.jsonl") for peer in peers.PEERS
    }
    ours = json_lines([program, "solve", suite, "--json", "--threads", "1", "--time-limit", str(seconds)])
    times = {
        solver: {run["name"]: max(run["seconds"], LEAST_SECONDS) for run in results if run["status"] in DECIDED}
        for solver, results in {"tarstuff": ours, **runs}.items()
    }
    by_peers = {room.name: [times[peer][room.name] for peer in runs if room.name in times[peer]] for room in rooms}
    return times | {BEST_PEER: {name: min(seconds) for name, seconds in by_peers.items() if seconds}}


def table(rooms: list[Room], times: Times) -> str:
    """A room's name is its suite, number, kind, layout and goal."""
    families = defaultdict(list)
    for part in (2, 3, 4):
        for room in rooms:
            families[room.name.split("-", 4)[part]].append(room.name)
    families["**all**"] = [room.name for room in rooms]
    rows = [["Family", "Rooms", *(NAMES.get(solver, solver) for solver in times), "Times faster"]]
    rows.append(["---"] + ["--:"] * (len(rows[0]) - 1))
    for family, names in families.items():
        ours, theirs = times["tarstuff"], times[BEST_PEER]
        ratios = [theirs[name] / ours[name] for name in names if name in ours and name in theirs]
        decided = [str(sum(name in decided for name in names)) for decided in times.values()]
        rows.append([family, str(len(names)), *decided, f"{statistics.geometric_mean(ratios):.0f}" if ratios else ""])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def plot(suites: dict[str, Times], seconds: float, file: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tarstuff"})
    figure, axes = pyplot.subplots(1, len(suites), figsize=(5 * len(suites), 3.6), sharey=True, squeeze=False)
    for axis, (suite, times) in zip(axes[0], suites.items(), strict=True):
        for solver, decided in times.items():
            steps = [LEAST_SECONDS, *sorted(min(time, seconds) for time in decided.values()), seconds]
            style = "--" if solver == BEST_PEER else "-"
            axis.step(
                steps, [*range(len(decided) + 1), len(decided)], style, where="post", label=NAMES.get(solver, solver)
            )
        axis.set(title=suite, xscale="log", xlabel="seconds for one room")
        axis.grid(alpha=0.3)
    axes[0][0].set(ylabel="rooms decided")
    axes[0][-1].legend(loc="upper left")
    figure.savefig(file, bbox_inches="tight", metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="path of the tarstuff binary")
    parser.add_argument("suites", type=Path, nargs="+")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--out", type=Path, default=Path("target/compare"), help="gets the runs and decided.svg")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    suites = {}
    for suite in args.suites:
        rooms = parse(suite.read_text())
        suites[suite.stem] = measure(args.program, suite, rooms, args.seconds, args.out)
        print(f"{suite.stem}\n\n{table(rooms, suites[suite.stem])}\n", flush=True)
    plot(suites, args.seconds, args.out / "decided.svg")


if __name__ == "__main__":
    main()
