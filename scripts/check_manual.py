#!/usr/bin/env python3
"""Runs every example in the README, the manual and `--help`, and fails if one is refused.

Each page gets an empty folder with `data` in it, and a sample as `my.hold`. Servers listen on a free port of
loopback, SQLite stands in for PostgreSQL, and no search gets more than a fraction of a second.
"""

import argparse
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = re.compile(r"^ {2,4}(?:\$ )?((?:tarstuff|printf|curl) .*)$", re.MULTILINE)
SEARCH = re.compile(r"tarstuff (solve|audit|keys|batch|survey) ")
# A wrong solution, a shortcut or a limit is an answer too.
ANSWERS = (0, 1, 3)


def pages(program: Path) -> Iterator[tuple[str, str]]:
    def help_of(*command: str) -> str:
        return subprocess.run([program, *command, "--help"], capture_output=True, text=True, check=True).stdout

    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        yield page.name, page.read_text()
    listed = help_of().split("Commands:")[1].split("Options:")[0]
    commands = [name for name in re.findall(r"^  (\w+)", listed, re.MULTILINE) if name != "help"]
    yield "--help", help_of() + "".join(map(help_of, commands))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def local(example: str, port: int, job: str) -> str:
    example = re.sub(r"postgres://\S+", "sqlite://jobs.sqlite", example.split("  #")[0].strip())
    example = re.sub(r"--listen \S+", "", example).replace("localhost:8080", f"127.0.0.1:{port}")
    example = re.sub(r"jobs/\w+\.\.\.", f"jobs/{job}", example)
    if search := SEARCH.search(example):
        example = re.sub(r"--time-limit \S+", "", example).replace(search[0], f"{search[0]}--time-limit 0.2 ")
    return example.replace("curl ", "curl --silent --show-error --fail ")


def start(example: str, folder: Path, stack: ExitStack) -> str | None:
    """Leaves a server or a worker running until the page ends. Returns its complaint if it does not start."""
    log = stack.enter_context(tempfile.TemporaryFile("w+"))
    process = stack.enter_context(subprocess.Popen(["sh", "-c", f"exec {example}"], cwd=folder, stdout=log, stderr=log))
    stack.callback(process.terminate)
    for _ in range(600):
        time.sleep(0.1)
        said = os.pread(log.fileno(), 1 << 16, 0).decode()
        if process.poll() is not None:
            return said
        if "Listening" in said or said and example.startswith("tarstuff worker"):
            return None
    return "it never said that it had started"


def complaints(text: str) -> Iterator[tuple[str, str | None]]:
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder, port, job = Path(name), 0, ""
        (folder / "data").symlink_to(ROOT / "data")
        shutil.copy(ROOT / "data/holds/tar-and-mud.hold", folder / "my.hold")
        for example in EXAMPLE.findall(text):
            command = local(example, port, job)
            if command.startswith("tarstuff serve"):
                port = free_port()
                command += f" --listen 127.0.0.1:{port}"
            if command.startswith(("tarstuff serve", "tarstuff worker")):
                yield example, start(command, folder, stack)
                continue
            done = subprocess.run(["sh", "-c", command], cwd=folder, capture_output=True, text=True, timeout=300)
            job = next(iter(re.findall(r'"id":"(\w+)"', done.stdout)), job)
            is_fine = done.returncode in ANSWERS and "error:" not in done.stderr
            yield example, None if is_fine else done.stderr or f"exit code {done.returncode}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path, help="path of the tarstuff binary")
    program = parser.parse_args().program.resolve()
    os.environ["PATH"] = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    os.environ["TARSTUFF_DATABASE"] = "sqlite://jobs.sqlite"
    # `serve --open` is to start no real browser.
    os.environ["BROWSER"] = "true"
    results = [(page, *result) for page, text in pages(program) for result in complaints(text)]
    failures = [f"{page}: {example}\n{complaint}" for page, example, complaint in results if complaint is not None]
    print(*failures, f"{len(results) - len(failures)} of {len(results)} examples work", sep="\n")
    return 1 if failures or not results else 0


if __name__ == "__main__":
    sys.exit(main())
