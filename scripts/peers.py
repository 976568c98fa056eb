#!/usr/bin/env python3
"""The cut model written for three general solvers.

Prints one JSON line a room. Needs the packages in requirements-compare.txt.
Fast Downward (A* with LM-cut and stubborn sets) takes only the fewest-cuts goals.
`seconds` is the solver's own time, without the Python that builds its input.

The clingo and CP-SAT encodings choose a *set* of cuts. A cut is a square plus the corners it takes; its other
corners must be gone before it. A set of cuts with disjoint corners is playable exactly when
greedily playing whatever is ready uses all of them.
"""

import argparse
import importlib.util
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from room import PATTERNS, Room, Square, corners_of, is_enclosed, neighbours, parse, squares_of


class Cut(NamedTuple):
    square: Square
    takes: list[Square]
    needs: list[Square]


Places = dict[Square, Square]
# Whether the solver finished, and the best cuts that it found.
Found = tuple[bool, list[Cut] | None]


def all_cuts(room: Room) -> list[Cut]:
    cuts = []
    for square, kind in sorted(room.stuff.items()):
        around = corners_of(square)
        live = {i for i, c in enumerate(around) if is_enclosed(room.stuff, c)}
        for pattern in PATTERNS[kind]:
            if pattern <= live:
                cuts.append(Cut(square, [around[i] for i in pattern], [around[i] for i in live - pattern]))
    return cuts


def live_corners(room: Room, square: Square) -> list[Square]:
    return [c for c in corners_of(square) if is_enclosed(room.stuff, c)]


def stands(cut: Cut, place: Places) -> list[Square]:
    """The places from which a cut can be made."""
    blocked = {s for k in cut.takes for s in squares_of(k)}
    return sorted({place[n] for n in neighbours(cut.square) if n in place and n not in blocked})


def places(room: Room) -> Places:
    """Maps each floor square to a place: open floor merges into regions, covered squares stay single."""
    place = {s: s for s in room.floor & room.stuff.keys()}
    for start in sorted(room.floor):
        if start not in place:
            place[start], todo = start, [start]
            while todo:
                for n in neighbours(todo.pop()):
                    if n in room.floor and n not in place:
                        place[n] = start
                        todo.append(n)
    return place


def place_links(place: Places) -> list[tuple[Square, Square]]:
    return sorted({(place[s], place[n]) for s in place for n in neighbours(s) if n in place and place[s] != place[n]})


def in_playable_order(room: Room, cuts: list[Cut]) -> list[Square]:
    stuff, plan, todo = room.stuff, [], list(cuts)
    while todo:
        ready = set(room.cuttable(stuff))
        now = [c for c in todo if c.square in ready and not any(is_enclosed(stuff, k) for k in c.needs)]
        if not now:
            raise ValueError("the chosen cuts have no playable order")
        for cut in now:
            stuff, _ = room.cut(stuff, cut.square)
            plan.append(cut.square)
            todo.remove(cut)
    return plan


ASP_RULES = """
#defined needs/2. #defined target/1. #defined pit/1. #defined beside/2. #defined link/2.
#defined start/1. #defined wanted/1. #defined anywhere/0. #defined cut/2. #defined takes/2. #defined thin/1.
{ use(O) } :- cut(O, _).
:- corner(K), 2 { use(O) : takes(O, K) }.
done(O) :- use(O), cut(O, S), near(S), gone(K) : needs(O, K).
gone(K) :- done(O), takes(O, K).
:- use(O), not done(O).
free(S) :- covered(S), gone(K) : touches(S, K).
reach(P) :- start(P).
reach(Q) :- reach(P), link(P, Q), free(Q).
reach(Q) :- reach(P), link(P, Q), not covered(Q).
near(S) :- reach(P), beside(S, P).
near(S) :- anywhere, covered(S).
#show use/1.
"""
SIXTHS_OF_A_CUT_PER_CORNER = {"T": 3, "M": 6, "G": 2}
DOWNWARD_UNSOLVABLE = 11
FEWEST_CUTS = "#minimize { 1, O : use(O) }."
ASP_GOALS = {
    "clear": ":- corner(K), not gone(K). #minimize { 1, O : use(O), thin(O) }.",
    "uncover": ":- target(S), covered(S), not free(S)." + FEWEST_CUTS,
    "reach": ":- wanted(P), not reach(P)." + FEWEST_CUTS,
    # Babies lost, in sixths. Cuts are counted through the corners left, which spares clingo a pigeonhole proof.
    "most-babies": """
        left(K) :- corner(K), not gone(K).
        #minimize { 6, S : covered(S), not pit(S), not free(S), not left(S);
                    6 - W, K : share(K, W), left(K), not pit(K);
                    -W, K : share(K, W), left(K), pit(K);
                    2, O, thin : use(O), thin(O);
                    -6, S, pit : use(O), cut(O, S), pit(S) }.""",
    "least-left": "#minimize { 1, S : covered(S), not free(S) }.",
    "most-targets": "#minimize { 1, S : target(S), covered(S), not free(S) }.",
}


def solve_clingo(room: Room, seconds: float, threads: int, start_clock: Callable[[], None]) -> Found:
    import clingo

    cuts, facts = all_cuts(room), []
    for i, cut in enumerate(cuts):
        facts += [
            f"cut({i},{cut.square})",
            *(f"takes({i},{k})" for k in cut.takes),
            *(f"needs({i},{k})" for k in cut.needs),
        ]
    for square in room.stuff:
        facts += [f"covered({square})", *(f"touches({square},{k}). corner({k})" for k in live_corners(room, square))]
    facts += [f"thin({i})" for i, cut in enumerate(cuts) if room.stuff[cut.square] == "G" and len(cut.takes) == 2]
    facts += [
        f"share({k},{SIXTHS_OF_A_CUT_PER_CORNER[kind]})" for k, kind in room.stuff.items() if is_enclosed(room.stuff, k)
    ]
    facts += [f"pit({s})" for s in room.pits] + [f"target({s})" for s in room.targets]
    if room.player:
        place = places(room)
        facts += [f"start({place[room.player]})", *(f"link({p},{q})" for p, q in place_links(place))]
        facts += [f"beside({s},{place[n]})" for s in room.stuff for n in neighbours(s) if n in place]
        facts += [f"wanted({place.get(s, s)})" for s in room.targets]
    else:
        facts.append("anywhere")
    control = clingo.Control([f"-t{threads}"] if threads > 1 else ["--opt-strategy=usc,oll,disjoint,stratify"])
    start_clock()
    control.add(ASP_RULES + ASP_GOALS[room.goal] + "".join(f + "." for f in facts))
    control.ground([("base", [])])
    models = []

    def keep(model: Any) -> None:
        models.append((model.cost, [atom.arguments[0].number for atom in model.symbols(shown=True)]))

    with control.solve(on_model=keep, async_=True) as search:
        finished = search.wait(seconds)
        search.cancel()
    return finished, [cuts[i] for i in min(models)[1]] if models else None


def solve_cpsat(room: Room, seconds: float, threads: int, start_clock: Callable[[], None]) -> Found:
    from ortools.sat.python import cp_model

    model, cuts = cp_model.CpModel(), all_cuts(room)
    corners = {k for s in room.stuff for k in live_corners(room, s)}
    horizon = len(corners) + len(room.stuff) + 64
    use = [model.new_bool_var("") for _ in cuts]
    gone = {k: model.new_bool_var("") for k in corners}
    when = {k: model.new_int_var(0, horizon, "") for k in corners}
    takers: dict[Square, list[Any]] = {k: [] for k in corners}
    stabs: dict[Square, list[Any]] = {s: [] for s in room.stuff}
    for cut, used in zip(cuts, use):
        stabs[cut.square].append(used)
        for k in cut.takes:
            takers[k].append(used)
            model.add(when[k] == when[cut.takes[0]]).only_enforce_if(used)
        for k in cut.needs:
            model.add_implication(used, gone[k])
            model.add(when[k] < when[cut.takes[0]]).only_enforce_if(used)
    for k in corners:
        model.add(sum(takers[k]) == gone[k])
    free = {s: model.new_bool_var("") for s in room.stuff}
    for s in room.stuff:
        model.add_min_equality(free[s], [gone[k] for k in live_corners(room, s)])
        model.add(sum(stabs[s]) <= free[s])
    if room.player:
        place = places(room)
        reach = {p: model.new_bool_var("") for p in set(place.values())}
        since = {p: model.new_int_var(0, horizon, "") for p in reach}
        model.add(reach[place[room.player]] == 1)

        def after_one_of(condition: Any, moment: Any, options: list[Square]) -> None:
            picks = [model.new_bool_var("") for _ in options]
            for pick, p in zip(picks, options):
                model.add_implication(pick, reach[p])
                model.add(since[p] < moment).only_enforce_if(pick)
            model.add_bool_or(picks).only_enforce_if(condition)

        links: dict[Square, list[Square]] = {p: [] for p in reach}
        for p, q in place_links(place):
            links[q].append(p)
        for p in reach.keys() - {place[room.player]}:
            after_one_of(reach[p], since[p], links[p])
            if p in room.stuff:
                model.add_implication(reach[p], free[p])
                for k in live_corners(room, p):
                    model.add(when[k] < since[p]).only_enforce_if(reach[p])
        for cut, used in zip(cuts, use):
            after_one_of(used, when[cut.takes[0]], stands(cut, place))
    covered_targets = room.targets & room.stuff.keys()
    match room.goal:
        case "clear":
            model.add_bool_and(gone.values())
        case "uncover":
            model.add_bool_and(free[s] for s in covered_targets)
        case "reach":
            model.add_bool_and(reach[place[s]] if s in place else False for s in room.targets)
    match room.goal:
        case "most-babies":
            model.maximize(sum(free[s] - sum(stabs[s]) for s in room.stuff if s not in room.pits))
        case "least-left":
            model.maximize(sum(free.values()))
        case "most-targets":
            model.maximize(sum(free[s] for s in covered_targets))
        case _:
            model.minimize(sum(use))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = threads
    start_clock()
    status = solver.solve(model)
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    chosen = [c for c, used in zip(cuts, use) if solver.value(used)] if found else None
    return status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), chosen


def solve_downward(room: Room, seconds: float, _threads: int, start_clock: Callable[[], None]) -> Found:
    if room.goal not in ("clear", "uncover", "reach"):
        return False, None
    cuts, corners = all_cuts(room), sorted({k for s in room.stuff for k in live_corners(room, s)})
    place = places(room) if room.player else {}
    gone = {k: i for i, k in enumerate(corners)}
    reach = {p: len(gone) + i for i, p in enumerate(sorted(set(place.values())))}
    operators = [
        ("walk", [reach[p], *(gone[k] for k in live_corners(room, q))], [reach[q]], 0) for p, q in place_links(place)
    ]
    for i, cut in enumerate(cuts):
        for stand in [[reach[p]] for p in stands(cut, place)] if room.player else [[]]:
            operators.append((f"cut {i}", [gone[k] for k in cut.needs] + stand, [gone[k] for k in cut.takes], 1))
    goal = {
        "clear": lambda: gone.values(),
        "uncover": lambda: {gone[k] for s in room.targets for k in live_corners(room, s)},
        "reach": lambda: {reach[place[s]] for s in room.targets},
    }[room.goal]()
    count = len(gone) + len(reach)
    task = ["begin_version", 3, "end_version", "begin_metric", 1, "end_metric", count]
    for i in range(count):
        task += ["begin_variable", f"v{i}", -1, 2, "Atom no()", "Atom yes()", "end_variable"]
    start = reach[place[room.player]] if room.player else None
    task += [0, "begin_state", *(int(i == start) for i in range(count)), "end_state"]
    task += ["begin_goal", len(goal), *(f"{v} 1" for v in goal), "end_goal", len(operators)]
    for name, needs, sets, cost in operators:
        task += ["begin_operator", name, len(needs), *(f"{v} 1" for v in needs)]
        task += [len(sets), *(f"0 {v} 0 1" for v in sets), cost, "end_operator"]
    package = importlib.util.find_spec("up_fast_downward")
    if not package or not package.origin:
        raise SystemExit("up-fast-downward is not installed")
    home = Path(package.origin).parent
    with tempfile.TemporaryDirectory() as folder:
        plan = Path(folder, "plan")
        command: list[str | Path] = [home / "downward/builds/release/bin/downward", "--internal-plan-file", plan]
        command += ["--search", "astar(lmcut(),pruning=atom_centric_stubborn_sets())"]
        text = "\n".join(map(str, [*task, 0, ""]))
        start_clock()
        try:
            run = subprocess.run(command, input=text, text=True, capture_output=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            return False, None
        if not plan.exists():
            return run.returncode == DOWNWARD_UNSOLVABLE, None
        return True, [cuts[int(line[5:-1])] for line in plan.read_text().splitlines() if line.startswith("(cut")]


PEERS = {"clingo": solve_clingo, "cpsat": solve_cpsat, "downward": solve_downward}


def solve(room: Room, peer: str, seconds: float, threads: int) -> dict[str, Any]:
    starts = [time.monotonic()]
    if room.swords > 1 or room.tokens or room.bombs or room.blobs:
        raise SystemExit(f"{room.name}: the general solvers model one sword, and no switchers, bombs or blobs")
    finished, cuts = PEERS[peer](room, seconds, threads, lambda: starts.append(time.monotonic()))
    took = time.monotonic() - starts[-1]
    steps = None if cuts is None else [f"{x},{y}" for x, y in in_playable_order(room, cuts)]
    if steps is None:
        status, value, solution = "impossible" if finished else "unknown", None, None
    else:
        solution = " ".join(steps)
        status, value = "optimal" if finished else "feasible", room.replay(solution)
    return {
        "name": room.name,
        "goal": room.goal,
        "status": status,
        "value": value,
        "seconds": round(took, 4),
        "solution": solution,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("file")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--goal")
    args = parser.parse_args()
    with open(args.file, encoding="utf-8") as file:
        for each in parse(file.read()):
            each.goal = args.goal or each.goal
            print(json.dumps(solve(each, args.peer, args.seconds, args.threads)), flush=True)
