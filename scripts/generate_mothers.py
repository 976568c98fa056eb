#!/usr/bin/env python3
"""Prints seeded random 38x32 rooms for the turn model, each with tar mothers deep in their tar."""

import argparse
import random

Square = tuple[int, int]

WIDTH, HEIGHT = 38, 32
LEAST_TAR = 150


def rectangle(rng: random.Random, near: Square, spread: int, sides: tuple[int, int]) -> set[Square]:
    width, height = rng.randint(*sides), rng.randint(*sides)
    left, top = (at + rng.randint(-spread, spread) - side // 2 for at, side in zip(near, (width, height), strict=True))
    squares = {(x, y) for x in range(left, left + width) for y in range(top, top + height)}
    return {(x, y) for x, y in squares if 0 < x < WIDTH - 1 and 0 < y < HEIGHT - 1}


def stable(tar: set[Square]) -> set[Square]:
    blocks = ({(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)} for x, y in tar)
    return {square for block in blocks if block <= tar for square in block}


def room(rng: random.Random, name: str) -> str:
    entrance = (0, rng.randint(3, HEIGHT - 4))
    porch = {(x, entrance[1] + dy) for x in range(4) for dy in (-1, 0, 1)}
    mothers = [(rng.randint(14, 32), rng.randint(6, HEIGHT - 7)) for _ in range(rng.choice((1, 1, 2, 3)))]
    eyes = sorted({(x + dx, y) for x, y in mothers for dx in (0, 1)})
    nests = {(x + dx, y + dy) for x, y in eyes for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    ground = {(x, y): "." for x in range(1, WIDTH - 1) for y in range(1, HEIGHT - 1)} | {entrance: "."}
    for _ in range(rng.randint(8, 24)):
        block = rectangle(rng, (WIDTH // 2, HEIGHT // 2), WIDTH // 2, (1, 5))
        ground |= dict.fromkeys(block - porch - nests, rng.choice("###_"))
    tar, wanted = set(nests), rng.randint(LEAST_TAR, 500)
    for spread in range(100):
        if len(stable(tar)) < wanted:
            blob = rectangle(rng, rng.choice(mothers), spread, (6, 12))
            tar |= {square for square in blob - porch if ground[square] == "."}
    top = ground | dict.fromkeys(stable(tar), "T") | {entrance: "@"}
    rows = ("".join(top.get((x, y), "#") for x in range(WIDTH)) for y in range(HEIGHT))
    monsters = "; ".join(f"tar mother {x},{y}" for x, y in eyes)
    return f"name: {name}\nmodel: turns\ngoal: conquer\nfacing: E\nmonsters: {monsters}\nmap:\n" + "\n".join(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=10)
    args = parser.parse_args()
    generator = random.Random(args.seed)
    print("\n---\n".join(room(generator, f"mothers-{args.seed}-{number}") for number in range(args.count)))
