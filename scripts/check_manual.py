#!/usr/bin/env python3
"""Runs the examples in the README, the manual and `--help`, and compares what they print.

In a page, every block that is indented by four spaces is a list of commands. Other text belongs between fences.

- A command after `$ ` runs as it is written, and its standard output must be the lines under it. There `...` stands
  for any text, such as a time or many lines, and all runs of white space are alike.
- Any other command must print what manual_outputs.txt says. Its search gets only as much time as that takes.
- The commands in NOT_RUN are listed with their reasons instead.

Each page gets an empty folder with `data` and `crates` in it, and a sample as `my.hold`. Servers listen on a free port
of loopback, and SQLite stands in for PostgreSQL.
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
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# An indented block may have empty lines, as a command's output does.
BLOCK = re.compile(r"^\n( {4}.*\n(?:\n* {4}.*\n)*)", re.MULTILINE)
FENCED = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
IN_HELP = re.compile(r"^  ((?:tarstuff|printf) .*)$", re.MULTILINE)
SEARCH = re.compile(r"tarstuff (solve|audit|keys|batch|survey) ")
JOB_ID = re.compile(r"\b[0-9A-Z]{10}\.\.\.")
# A wrong solution, a shortcut or a limit is an answer too.
ANSWERS = (0, 1, 3)
# For a search whose page shows no output. A slow machine goes on to the next.
TIME_LIMITS = (0.2, 2, 20)
# How a command begins, and why it is not run here. The first that fits counts.
NOT_RUN = {
    r"cargo install ": "it installs; scripts/check_install.sh tries that",
    r"(\w+=\S+ )?cargo (build|test)\b|npm ": ".ci/run builds and tests by itself",
    r"scripts/check_(library.sh|release.py \S+|manual.py \S+)$": ".ci/run runs it by itself",
    r"scripts/|cargo bench ": "it takes long or changes the checkout",
    r"export TARSTUFF_DATABASE=": "SQLite stands in for PostgreSQL",
}


@dataclass
class Example:
    command: str
    # None if the page shows no output.
    output: str | None = None


def examples(page: str) -> list[Example]:
    found: list[Example] = []
    for block in BLOCK.findall(FENCED.sub("```", page)):
        is_transcript = block.startswith("    $ ")
        for line in block.splitlines():
            command = line.strip().removeprefix("$ ").split("  #")[0].strip()
            if line.startswith("    $ "):
                found.append(Example(command, ""))
            elif is_transcript:
                found[-1].output = f"{found[-1].output}{line[4:]}\n"
            elif command:
                found.append(Example(command))
    return found


UNSHOWN = {it.command: it.output for it in examples((ROOT / "scripts/manual_outputs.txt").read_text())}


def pages(program: Path) -> Iterator[tuple[str, list[Example]]]:
    def help_of(*command: str) -> str:
        return subprocess.run([program, *command, "--help"], capture_output=True, text=True, check=True).stdout

    listed = help_of().split("Commands:")[1].split("Options:")[0]
    commands = [name for name in re.findall(r"^  (\w+)", listed, re.MULTILINE) if name != "help"]
    yield "--help", list(map(Example, IN_HELP.findall(help_of() + "".join(map(help_of, commands)))))
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        yield page.name, examples(page.read_text())


def why_not_run(example: Example) -> str | None:
    return next((why for start, why in NOT_RUN.items() if re.match(start, example.command)), None)


def fits(shown: str, printed: str) -> bool:
    parts = " ".join(JOB_ID.sub("...", shown).split()).split("...")
    return re.fullmatch(".*?".join(re.escape(part.strip()) for part in parts), " ".join(printed.split())) is not None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Reader:
    """Types the commands of one page. Its methods return a complaint, or None if all is well."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack = stack
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.port = 0
        self.job = ""
        for name in ("data", "crates"):
            (self.folder / name).symlink_to(ROOT / name)
        shutil.copy(ROOT / "data/holds/tar-and-mud.hold", self.folder / "my.hold")

    def follow(self, example: Example) -> str | None:
        command = self.local(example)
        if command.startswith("tarstuff serve"):
            self.port = free_port()
            return self.start(f"{command} --listen 127.0.0.1:{self.port}", example)
        if command.startswith("tarstuff worker"):
            return self.start(command, example)
        if example.output is None and SEARCH.search(command):
            return self.search(command, example)
        complaint = self.run(command, example)
        # A job that was just queued may not be done yet.
        deadline = time.monotonic() + 20
        while complaint and JOB_ID.search(example.command) and time.monotonic() < deadline:
            time.sleep(0.1)
            complaint = self.run(command, example)
        return complaint

    def local(self, example: Example) -> str:
        command = example.command.replace("cargo run --release --", "tarstuff")
        command = re.sub(r"postgres://\S+", "sqlite://jobs.sqlite", command)
        command = re.sub(r"--listen \S+", "", command).replace("localhost:8080", f"127.0.0.1:{self.port}")
        command = JOB_ID.sub(self.job, command)
        return command.replace("curl ", "curl --silent --show-error --fail ")

    def search(self, command: str, example: Example) -> str | None:
        unlimited = re.sub(r"--time-limit \S+", "", command)
        complaint = None
        for seconds in TIME_LIMITS:
            complaint = self.run(SEARCH.sub(rf"\g<0>--time-limit {seconds} ", unlimited), example)
            if not complaint:
                break
        return complaint

    def run(self, command: str, example: Example) -> str | None:
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(shell, cwd=self.folder, capture_output=True, text=True, timeout=300)
        self.job = next(iter(re.findall(r'"id":"(\w+)"', done.stdout)), self.job)
        accepted = ANSWERS if "tarstuff " in command else (0,)
        if done.returncode not in accepted or "error:" in done.stderr:
            return done.stderr or f"exit code {done.returncode}"
        return self.compare(example, done.stdout)

    def start(self, command: str, example: Example) -> str | None:
        """Leaves a server or a worker running until the page ends."""
        out, log = (self.stack.enter_context(tempfile.TemporaryFile()) for _ in range(2))
        process = subprocess.Popen(["bash", "-c", f"exec {command}"], cwd=self.folder, stdout=out, stderr=log)
        self.stack.enter_context(process)
        self.stack.callback(process.terminate)
        for _ in range(1200):
            time.sleep(0.05)
            printed, logged = (os.pread(file.fileno(), 1 << 16, 0).decode() for file in (out, log))
            if process.poll() is not None:
                return f"it ended: {printed}{logged}"
            if "Listening" in printed or logged and command.startswith("tarstuff worker"):
                return self.compare(example, printed.replace(f":{self.port}", ":8080"))
        return "it never said that it had started"

    @staticmethod
    def compare(example: Example, printed: str) -> str | None:
        expected = UNSHOWN.get(example.command) if example.output is None else example.output
        if expected is None:
            return f"--- neither the page nor manual_outputs.txt has its output, which was\n{printed}"
        if fits(expected, printed):
            return None
        return f"--- it should print\n{expected}--- but it printed\n{printed}"


def failures_of(page: str, listed: list[Example]) -> list[str]:
    with ExitStack() as stack:
        reader = Reader(stack)
        complaints = [(example, reader.follow(example)) for example in listed if not why_not_run(example)]
    return [f"FAILED in {page}: {example.command}\n{complaint}" for example, complaint in complaints if complaint]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path, help="path of the tarstuff binary")
    parser.add_argument("pages", nargs="*", help="only these pages, such as guide.md")
    arguments = parser.parse_args()
    program = arguments.program.absolute()
    os.environ["PATH"] = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    os.environ["TARSTUFF_DATABASE"] = "sqlite://jobs.sqlite"
    # `serve --open` is to start no real browser.
    os.environ["BROWSER"] = "true"
    chosen = {page: listed for page, listed in pages(program) if not arguments.pages or page in arguments.pages}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = [failure for found in pool.map(failures_of, chosen, chosen.values()) for failure in found]
    ran = []
    for page, listed in chosen.items():
        for example in listed:
            if why := why_not_run(example):
                print(f"not run in {page}: {example.command} ({why})")
            else:
                ran.append(example)
    print(*failures, f"{len(ran) - len(failures)} of {len(ran)} examples print what they should", sep="\n")
    stale = set() if arguments.pages else UNSHOWN.keys() - {example.command for example in ran}
    for command in sorted(stale):
        print(f"FAILED: manual_outputs.txt has a command that no page has: {command}")
    return 1 if failures or stale or not ran else 0


if __name__ == "__main__":
    sys.exit(main())
