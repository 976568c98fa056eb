"""The JSON fields that the commands print and store, found by running samples that show each of them."""

import csv
import json
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .shape import shape

STRIP = "TTT\nTTT\n"
PLATE = "map:\n@.TTT\n..TTT\nfloor:\n...x.\n.....\n"
CORRIDOR = "model: turns\nfacing: E\nmap:\n.....\n@.TT.\n..TT.\n..TT.\n.....\n"
WAY_OUT = {"map": [".."], "floor": [".."], "monsters": [], "exits": [[1, 1]], "player": [1, 0, "N"], "commands": "2"}
GOALS = ["clear", "uncover", "reach", "most-babies", "least-left", "most-targets"]

# Each is a command line and its standard input.
SAMPLES = [
    *[(f"solve - --goal {goal}", PLATE) for goal in GOALS],
    ("solve - --certificates proofs", STRIP),
    ("solve - --certificates proofs --goal most-babies --tie-break fewest-cuts", STRIP),
    ("solve -", "TTTT\nTTTT\n"),
    ("solve -", "game: blobs\nmap:\nOO\n"),
    ("solve - --goal conquer", CORRIDOR),
    ("solve - --goal win", CORRIDOR),
    ("solve data/holds/tar-and-mud.hold --room entrance", ""),
    ("solve data/holds/tar-and-mud.hold --room entrance --goal win --demos demos", ""),
    ("solve - --goal win --solution 54", CORRIDOR),
    ("solve data/frozen/batch-1-checksums/nest.hold --certificates proofs", ""),
    ("solve missing.room", ""),
    ("verify - --solution 1,0", STRIP),
    ("verify - --solution 0,0", STRIP),
    ("verify data/holds/tar-and-mud.demo", ""),
    ("verify - --solution 55555", "model: turns\nfacing: W\nmonsters: roach 3,0\nmap:\n.@..\n"),
    ("verify missing.room", ""),
    ("audit data/audits/shortcut.room --attempt 4,2", ""),
    ("audit data/audits/shortcut-repaired.room --solution 6,3", ""),
    ("audit data/audits/either-plate.room --certificates audited", ""),
    ("audit data/audits/idle-mimic.room", ""),
    ("audit data/holds/tar-and-mud.demo --lynchpin 5,15", ""),
    ("audit data/holds/mimic-and-bomb.hold --room 1E", ""),
    ("audit data/holds/gel-and-switcher.hold --room 1E", ""),
    ("audit data/holds/tar-and-mud.demo --goal uncover --target 4,14", ""),
    ("audit - --attempt 2,0", "TTTTT\nTTTTT\n"),
    ("audit - --goal reach --target 3,0", "map:\n@.#.TT\n..#.TT\n"),
    ("audit missing.room", ""),
    ("keys -", CORRIDOR),
    ("keys - --solution 2,1", CORRIDOR),
    ("keys data/holds/tar-and-mud.hold --room entrance --demos demos", ""),
    ("keys missing.room", ""),
    ("check proofs --explain", ""),
    ("check -", "{}"),
    ("rooms data/holds/tar-and-mud.hold", ""),
    ("rooms missing.hold", ""),
    ("values - missing.room", STRIP),
    ("replay data/play/everything.jsonl data/play/terrain.jsonl data/play/bombs.jsonl", ""),
    ("replay -", json.dumps(WAY_OUT)),
    ("audit - --goal win --lynchpin 2,1 --attempt 5", CORRIDOR),
    ("survey data/frozen/survey-1/keep.hold --against data/frozen/survey-1/keep.hold --out survey", ""),
    ("survey data/audits/cellars.hold --room Vault --out vault", ""),
    ("batch - data/holds/tar-and-mud.hold missing.room --out night", STRIP),
]


def lines(program: Path, folder: Path) -> Iterator[str]:
    """Works in `folder`, which has `data` in it."""
    for sample, given in SAMPLES:
        words = shlex.split(sample)
        if words[0] != "replay":
            words.append("--json")
        done = subprocess.run([program, *words], input=given, cwd=folder, capture_output=True, text=True, timeout=300)
        if not done.stdout:
            raise RuntimeError(f"`tarstuff {sample}` printed no JSON: {done.stderr}")
        yield from shapes(words[0], done.stdout)
    for certificate in folder.glob("proofs/*.cert.json"):
        yield from shape("certificate", json.loads(certificate.read_text()))
    yield from shapes("results.jsonl", (folder / "night/results.jsonl").read_text())
    with open(folder / "night/results.csv", encoding="utf-8-sig", newline="") as table:
        for column in next(csv.reader(table)):
            yield f"results.csv {column}"


def shapes(subject: str, text: str) -> Iterator[str]:
    for line in text.splitlines():
        yield from shape(subject, json.loads(line))
