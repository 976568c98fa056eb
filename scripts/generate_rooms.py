#!/usr/bin/env python3
"""Prints seeded random rooms of every kind, layout and goal, to try the solver on rooms it has not met.

`open` rooms have blobs on bare floor. `walled` ones add a player, walls and pits. In `tight` ones the
tarstuff lies wall to wall and over walls, as in designers' rooms.
"""

import argparse
import itertools
import random
from collections.abc import Iterator

Square = tuple[int, int]
Layer = dict[Square, str]

LAYOUTS = ("open", "walled", "tight")
KINDS = {"tar": "T", "gel": "G", "mud": "M", "mixed": "TMG"}
GOALS = ("clear", "most-babies", "least-left", "uncover", "reach", "most-targets")


class Room:
    def __init__(self, rng: random.Random, width: int, height: int) -> None:
        self.rng, self.width, self.height = rng, width, height
        self.inside = [(x, y) for y in range(1, height - 1) for x in range(1, width - 1)]
        self.floor: Layer = {}
        self.items: Layer = {}

    def rectangles(self, per_1000: int, across: tuple[int, int], down: tuple[int, int]) -> Iterator[list[Square]]:
        """Random rectangles within the border, so many for each 1,000 squares. Half are turned."""
        for _ in range(max(1, per_1000 * len(self.inside) // 1000)):
            w, h = self.rng.sample([self.rng.randint(*across), self.rng.randint(*down)], 2)
            left, top = self.rng.choice(self.inside)
            yield [(x, y) for x, y in self.inside if 0 <= x - left + w // 2 < w and 0 <= y - top + h // 2 < h]

    def carve(self, squares: list[Square]) -> None:
        for square in squares:
            self.items.pop(square, None)

    def lay_tarstuff(self, layout: str, kinds: str) -> None:
        tight = layout == "tight"
        if tight:
            self.items = dict.fromkeys(self.inside, self.rng.choice(kinds))
        for squares in self.rectangles(self.rng.randint(22, 40), (3, 13), (3, 10)):
            self.items.update(dict.fromkeys(squares, self.rng.choice(kinds)))
        for squares in self.rectangles(6, (2, 8), (2, 5)) if tight else self.rectangles(8, (1, 3), (1, 2)):
            self.carve(squares)

    def build_walls(self, layout: str) -> None:
        border = set(itertools.product(range(self.width), range(self.height))) - set(self.inside)
        self.floor = dict.fromkeys(border, "#")
        walls = self.rectangles(18, (1, 1), (4, 14)) if layout == "tight" else self.rectangles(16, (1, 3), (1, 3))
        for squares in walls:
            self.floor.update(dict.fromkeys(squares, "#"))
            if self.rng.random() < 0.35:
                self.carve(squares)
        for squares in self.rectangles(3, (1, 2), (1, 3)):
            self.floor.update(dict.fromkeys(squares, "_"))
            self.carve(squares)

    def drop_unstable(self) -> None:
        blocks = ([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] for x, y in self.items)
        stable = {s for block in blocks if len({self.items.get(s) for s in block}) == 1 for s in block}
        self.items = {square: kind for square, kind in self.items.items() if square in stable}

    def rows(self, *layers: Layer) -> str:
        top = {square: symbol for layer in layers for square, symbol in layer.items()}
        return "\n".join("".join(top.get((x, y), ".") for x in range(self.width)) for y in range(self.height))


def generate(rng: random.Random, width: int, height: int, layout: str, kinds: str, goal: str) -> str:
    """The goal and the layers of one room."""
    has_player = layout != "open" or goal == "reach"
    while True:
        room = Room(rng, width, height)
        room.lay_tarstuff(layout, kinds)
        if has_player:
            room.build_walls(layout)
        room.drop_unstable()
        bare = [square for square in room.inside if square not in room.floor and square not in room.items]
        covered = [square for square in room.inside if square not in room.floor and square in room.items]
        if bare and len(covered) >= 5:
            break
    targets = {"uncover": rng.randint(2, 5), "reach": rng.randint(2, 4), "most-targets": len(covered) // 4}
    room.floor.update(dict.fromkeys(rng.sample(covered, targets.get(goal, 0)), "x"))
    player = {rng.choice(bare): "@"} if has_player else {}
    return f"goal: {goal}\nmap:\n{room.rows(room.floor, room.items, player)}\nfloor:\n{room.rows(room.floor)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--width", type=int, default=38)
    parser.add_argument("--height", type=int, default=32)
    args = parser.parse_args()
    if min(args.width, args.height) < 8:
        parser.error("each side must be at least 8")
    rng = random.Random(args.seed)
    rooms = [
        f"name: seed{args.seed}-{number:03}-{kind}-{layout}-{goal}\n"
        + generate(rng, args.width, args.height, layout, KINDS[kind], goal)
        for number, (layout, kind, goal) in enumerate(itertools.product(LAYOUTS, KINDS, GOALS))
    ]
    print("\n---\n".join(rooms))


if __name__ == "__main__":
    main()
