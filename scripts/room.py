"""Reads `.room` files and replays solutions square by square: a slow, plain third copy of the rules."""

import re
from dataclasses import dataclass, field

Square = tuple[int, int]
Stuff = dict[Square, str]
Bombs = frozenset[Square]

KINDS = "TMG"
AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
# A corner is named after the square to its north-west. Order: NW, NE, SE, SW.
CORNER_STEPS = [(-1, -1), (0, -1), (0, 0), (-1, 0)]
PATTERNS = {
    "T": [{0, 1}, {1, 2}, {2, 3}, {3, 0}],
    "M": [{0}, {1}, {2}, {3}],
    "G": [{0, 1, 2}, {1, 2, 3}, {2, 3, 0}, {3, 0, 1}, {0, 2}, {1, 3}],
}
TOKENS = {"1": "tar-mud", "2": "tar-gel", "3": "gel-mud"}
SWAPS = {"tar-mud": {"T": "M", "M": "T"}, "tar-gel": {"T": "G", "G": "T"}, "gel-mud": {"G": "M", "M": "G"}}
MAXIMISED = {"most-babies", "most-targets"}


def corners_of(square: Square) -> list[Square]:
    return [(square[0] + dx, square[1] + dy) for dx, dy in CORNER_STEPS]


def squares_of(corner: Square) -> list[Square]:
    return [(corner[0] + dx, corner[1] + dy) for dy in (0, 1) for dx in (0, 1)]


def neighbours(square: Square) -> list[Square]:
    return [(square[0] + dx, square[1] + dy) for dx, dy in AROUND]


def is_enclosed(stuff: Stuff, corner: Square) -> bool:
    return corner in stuff and all(stuff.get(s) == stuff[corner] for s in squares_of(corner))


def square_from(text: str) -> Square:
    x, y = text.split(",")
    return int(x), int(y)


def blast_path(bomb: Square, a: int, b: int) -> list[Square]:
    """The squares from a bomb to offset (a, b): straight along the longer axis, then diagonal."""
    sx, sy, diagonal = (a > 0) - (a < 0), (b > 0) - (b < 0), min(abs(a), abs(b))
    steps = [(sx, 0) if abs(a) > abs(b) else (0, sy)] * abs(abs(a) - abs(b)) + [(sx, sy)] * diagonal
    path = [bomb]
    for dx, dy in steps:
        path.append((path[-1][0] + dx, path[-1][1] + dy))
    return path


@dataclass
class Room:
    name: str = ""
    game: str = "tarstuff"
    goal: str = "clear"
    swords: int = 1
    stuff: Stuff = field(default_factory=dict)
    floor: set[Square] = field(default_factory=set)
    pits: set[Square] = field(default_factory=set)
    targets: set[Square] = field(default_factory=set)
    tokens: dict[Square, str] = field(default_factory=dict)
    bombs: Bombs = frozenset()
    blobs: set[Square] = field(default_factory=set)
    player: Square | None = None

    def reachable(self, stuff: Stuff, bombs: Bombs = frozenset()) -> set[Square]:
        todo = [self.player] if self.player else []
        seen = set(todo)
        while todo:
            for square in neighbours(todo.pop()):
                if square in self.floor and square not in stuff and square not in bombs and square not in seen:
                    seen.add(square)
                    todo.append(square)
        return seen

    def cuttable(self, stuff: Stuff, bombs: Bombs = frozenset()) -> list[Square]:
        reach = self.reachable(stuff, bombs) if self.player else None
        return [
            square
            for square, kind in stuff.items()
            if {i for i, c in enumerate(corners_of(square)) if is_enclosed(stuff, c)} in PATTERNS[kind]
            and (reach is None or any(n in reach for n in neighbours(square)))
        ]

    def switches(self, stuff: Stuff, bombs: Bombs = frozenset()) -> list[str]:
        reach = self.reachable(stuff, bombs) if self.player and self.tokens else self.tokens
        return sorted({pair for square, pair in self.tokens.items() if square in reach})

    def remove(self, stuff: Stuff, squares: set[Square]) -> tuple[Stuff, int]:
        """Returns the tarstuff left and the number of babies born."""
        stuff = {s: k for s, k in stuff.items() if s not in squares}
        near = {n for square in squares for n in neighbours(square) if n in stuff}
        loose = [n for n in near if not any(is_enclosed(stuff, c) for c in corners_of(n))]
        for n in loose:
            del stuff[n]
        return stuff, sum(n not in self.pits for n in loose)

    def cut(self, stuff: Stuff, square: Square) -> tuple[Stuff, int]:
        return self.remove(stuff, {square})

    def blast(self, bombs: Bombs, first: Square) -> set[Square]:
        hit, todo = {first}, [first]
        while todo:
            bomb = todo.pop()
            for path in (blast_path(bomb, a, b) for a in range(-3, 4) for b in range(-3, 4)):
                if path[-1] not in hit and all(s in self.floor or s in self.pits for s in path):
                    hit.add(path[-1])
                    todo += [path[-1]] if path[-1] in bombs else []
        return hit

    def step(self, stuff: Stuff, bombs: Bombs, step: str) -> tuple[Stuff, Bombs, int, int]:
        """Plays one step of the solution notation. Returns (stuff, bombs, cuts, babies)."""
        if step.startswith("bomb:"):
            if square_from(step[5:]) not in bombs:
                raise ValueError(f"{step}: no bomb there")
            hit = self.blast(bombs, square_from(step[5:]))
            stuff, babies = self.remove(stuff, hit)
            return stuff, bombs - hit, 0, babies
        shape = "".join("s" if action.startswith("switch:") else "c" for action in step.split("+"))
        if not re.fullmatch("s|c(s?c)*", shape):
            raise ValueError(f"{step}: a switch stands alone or between two stabs")
        stabbed: set[Square] = set()
        for action in step.split("+"):
            if action.startswith("switch:"):
                if action[7:] not in self.switches(stuff, bombs):
                    raise ValueError(f"{step}: no such switcher in reach")
                stuff = {s: SWAPS[action[7:]].get(k, k) for s, k in stuff.items()}
            elif square_from(action) in stabbed or square_from(action) not in self.cuttable(stuff, bombs):
                raise ValueError(f"{step}: {action} cannot be cut")
            else:
                stabbed.add(square_from(action))
        if len(stabbed) > self.swords:
            raise ValueError(f"{step}: more stabs than swords")
        stuff, babies = self.remove(stuff, stabbed)
        return stuff, bombs, len(stabbed), babies

    def score(self, stuff: Stuff, bombs: Bombs, cuts: int, babies: int) -> int | None:
        """The goal's value in this state, or None where the goal is not met."""
        match self.goal:
            case "clear":
                return None if stuff else cuts
            case "uncover":
                return None if self.targets & stuff.keys() else cuts
            case "reach":
                return cuts if self.targets <= self.reachable(stuff, bombs) else None
            case "most-babies":
                return babies
            case "least-left":
                return len(stuff)
            case "most-targets":
                return len(self.targets - stuff.keys())
        raise ValueError(f"unknown goal {self.goal}")

    def replay(self, solution: str) -> int | None:
        """The value of a solution, or None if it misses the goal. Raises ValueError at an illegal step."""
        if self.game == "blobs":
            return replay_blobs(set(self.blobs), solution.split())
        stuff, bombs, cuts, babies = self.stuff, self.bombs, 0, 0
        for step in solution.split():
            stuff, bombs, made, born = self.step(stuff, bombs, step)
            cuts, babies = cuts + made, babies + born
        return self.score(stuff, bombs, cuts, babies)


def replay_blobs(blobs: set[Square], steps: list[str]) -> int | None:
    for step in steps:
        verb, _, where = step.partition(":")
        (x, y), *others = map(square_from, where.split("/"))
        beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        if verb == "poke" and (x, y) in blobs and not others and not beside & blobs:
            blobs |= beside
        elif verb == "provoke" and (x, y) in blobs and len(others) == 1 and others[0] in beside & blobs:
            blobs.remove(others[0])
        else:
            raise ValueError(f"{step} is illegal")
        blobs.remove((x, y))
    return None if blobs else len(steps)


def parse(text: str) -> list[Room]:
    """All rooms of a file in the clean form that the program writes."""
    rooms = []
    for block in text.split("\n---\n"):
        room = Room()
        rows: list[str] = []
        layers = {"map": rows}
        for line in block.splitlines():
            key, colon, value = line.partition(":")
            if not line.strip() or line.startswith(";"):
                continue
            if colon and key in ("map", "floor"):
                rows = layers[key] = []
            elif colon and key in ("name", "game", "goal", "swords"):
                setattr(room, key, int(value) if key == "swords" else value.strip())
            elif not colon:
                rows.append(line)
        for y, row in enumerate(layers["map"]):
            for x, top in enumerate(row):
                under = layers["floor"][y][x] if "floor" in layers else "."
                ground = top if top in ".#_x" else under
                if top in KINDS:
                    room.stuff[x, y] = top
                elif top in TOKENS:
                    room.tokens[x, y] = TOKENS[top]
                elif top == "*":
                    room.bombs |= {(x, y)}
                elif top == "O":
                    room.blobs.add((x, y))
                elif top == "@":
                    room.player = (x, y)
                if "x" in (top, under):
                    room.targets.add((x, y))
                if ground == "_":
                    room.pits.add((x, y))
                elif ground != "#":
                    room.floor.add((x, y))
        rooms.append(room)
    return rooms
