#!/usr/bin/env python3
"""Fails if the program lacks a flag, JSON field or route that was released, or if a list of those lost a line.

The lists are in data/released. See docs/releases.md.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from offered.flags import flags
from offered.lines import lines
from offered.routes import routes
from offered.service import answers, ask, server

ROOT = Path(__file__).resolve().parent.parent


def offered(program: Path) -> dict[str, set[str]]:
    """What the program offers, under the path of the list for it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").symlink_to(ROOT / "data")
        with server(program, folder) as port:
            return {
                "data/released/flags.txt": set(flags(program)),
                "data/released/fields.txt": {*lines(program, folder), *answers(port, ROOT / "data")},
                "data/released/routes.txt": set(routes(json.loads(ask(port, "GET", "openapi.json")))),
            }


def git(*words: str) -> str:
    done = subprocess.run(["git", *words], cwd=ROOT, capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"`git {' '.join(words)}` failed: {done.stderr}")
    return done.stdout


def ever_listed(path: str) -> set[str]:
    if git("rev-parse", "--is-shallow-repository").strip() == "true":
        raise RuntimeError("this clone is shallow, so a lost line would go unseen; run `git fetch --unshallow`")
    commits = git("log", "--full-history", "--diff-filter=AM", "--format=%H", "--", path).split()
    return {line for commit in commits for line in git("show", f"{commit}:{path}").splitlines()}


def listed(path: str) -> set[str]:
    file = ROOT / path
    return set(file.read_text().splitlines()) if file.exists() else set()


def with_bare_names(items: set[str]) -> set[str]:
    """A field that was only ever seen as null is listed without a type, and any type will do for it."""
    return items | {item.partition(": ")[0] for item in items}


def breaks(path: str, items: set[str]) -> list[str]:
    released = listed(path)
    if not released:
        return [f"{path} is missing or empty; restore it from git"]
    lost = ever_listed(path) - released
    lacking = released - with_bare_names(items)
    return [
        *(f"{path} may only grow, but has lost the line `{line}`; put it back" for line in sorted(lost)),
        *(f"{path} has `{line}`, which the program no longer offers" for line in sorted(lacking)),
    ]


def add(path: str, items: set[str]) -> None:
    released = listed(path)
    named = with_bare_names({item for item in released | items if ": " in item})
    new = {item for item in items - released if ": " in item or item not in named}
    (ROOT / path).write_text("".join(f"{line}\n" for line in sorted(released | new)))
    print(f"{path}: {len(new)} lines added")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path, help="path of the tarstuff binary")
    parser.add_argument("--add", action="store_true", help="at a release, first add to the lists what is new")
    arguments = parser.parse_args()
    os.environ.pop("TARSTUFF_TOKEN", None)
    try:
        lists = offered(arguments.program.resolve())
        if arguments.add:
            for path, items in lists.items():
                add(path, items)
        found = [line for path, items in lists.items() for line in breaks(path, items)]
    except (RuntimeError, OSError) as error:
        found = [f"the released interface cannot be checked: {error}"]
    for line in found:
        print(f"error: {line}", file=sys.stderr)
    if found:
        return 1
    print(f"all {sum(len(listed(path)) for path in lists)} released items are offered")
    return 0


if __name__ == "__main__":
    sys.exit(main())
