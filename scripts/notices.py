#!/usr/bin/env python3
"""Writes into a folder the licences of all that the program for one target has in it besides our own code."""

import argparse
import json
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOTICE = re.compile(r"licen[cs]e|unlicense|copying|copyright|notice", re.IGNORECASE)
# What lies in these folders of a library is not compiled.
UNUSED = {"tests", "scripts", "examples", "benches"}
# Where Debian and its kin keep the notices of the C runtime that is linked into a program for Windows.
MINGW = Path("/usr/share/doc/mingw-w64-common/copyright")
RULE = "=" * 100
PREFACE = """\
tarstuff contains these libraries. The texts of their licences follow the list.
It also contains SQLite, which is in the public domain, and the font DejaVu Sans, whose licence is under `dejavu`.
"""

Package = dict[str, Any]


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout


def libraries(target: str) -> list[Package]:
    """Those that are linked in, which macros and build tools are not."""
    flags = f"--locked --package tarstuff --target {target} --edges normal,no-proc-macro --prefix none"
    linked = {tuple(line.split()[:2]) for line in output("cargo", "tree", *flags.split()).splitlines()}
    packages = json.loads(output("cargo", "metadata", "--locked", "--format-version", "1"))["packages"]
    return [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in linked]


def texts_of(package: Package) -> list[str]:
    folder = Path(package["manifest_path"]).parent
    named = [path for path in sorted(folder.rglob("*")) if NOTICE.match(path.name) and path.is_file()]
    files = [path for path in named if UNUSED.isdisjoint(path.relative_to(folder).parts)]
    return [path.read_text(encoding="utf-8").strip() for path in files] or [standard_text(package)]


def standard_text(package: Package) -> str:
    """For a library that names its licence, and has no file with it."""
    if "MIT" not in re.split(r" OR |/", package["license"] or ""):
        raise SystemExit(f"error: {package['name']} has no licence file; add its licence to scripts/notices.py")
    terms = (ROOT / "LICENSE-MIT").read_text(encoding="utf-8")
    authors = ", ".join(package["authors"]) or f"the authors of {package['name']}"
    return f"Copyright (c) {authors}\n\n{terms[terms.index('Permission is') :].strip()}"


def notices(packages: list[Package]) -> str:
    lines = [PREFACE]
    users: dict[str, list[str]] = defaultdict(list)
    for package in packages:
        lines.append(f"{package['name']} {package['version']}: {package['license'] or 'see its text'}")
        for text in texts_of(package):
            users[text].append(package["name"])
    for text, names in users.items():
        lines += ["", RULE, ", ".join(dict.fromkeys(names)), RULE, "", text]
    return "\n".join(lines) + "\n"


def copy(source: Path, destination: Path, remedy: str) -> None:
    if not source.is_file():
        raise SystemExit(f"error: the notice {source} is missing; {remedy}")
    shutil.copyfile(source, destination)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="such as x86_64-pc-windows-gnu")
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    args.folder.mkdir(exist_ok=True)
    (args.folder / "libraries.txt").write_text(notices(libraries(args.target)), encoding="utf-8")
    rust = Path(output("rustc", "--print", "sysroot").strip()) / "share/doc/rust/COPYRIGHT-library.html"
    copy(rust, args.folder / "rust-standard-library.html", "use a toolchain from rustup")
    if args.target.endswith("windows-gnu"):
        copy(MINGW, args.folder / "mingw-w64.txt", "install Debian's package mingw-w64-common")


if __name__ == "__main__":
    main()
