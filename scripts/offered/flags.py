"""The commands and flags, with their possible values, defaults and variables, as `--help` gives them."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

# An entry begins with an argument or a flag, and goes on through the lines that are indented further.
ENTRY = re.compile(r"^(?: {2}[<\[-]| {6}--).*(?:\n(?: {7}.*)?$)*", re.MULTILINE)
HEAD = re.compile(r" *(?:(-\w), )?(--[\w-]+)?( ?[<\[])?")


def flags(program: Path) -> Iterator[str]:
    text = help_of(program)
    yield from entries("tarstuff", text)
    listed = text.split("Commands:")[1].split("Options:")[0]
    for command in re.findall(r"^  ([\w-]+)", listed, re.MULTILINE):
        yield command
        if command != "help":
            yield from entries(command, help_of(program, command))


def help_of(program: Path, *command: str) -> str:
    return subprocess.run([program, *command, "--help"], capture_output=True, text=True).stdout


def entries(command: str, text: str) -> Iterator[str]:
    for entry in ENTRY.findall(text):
        head = HEAD.match(entry)
        assert head, "every part of the pattern is optional"
        short, long, value = head.groups()
        name = f"{command} {long or 'ARGUMENT'}"
        yield f"{name}: {'takes a value' if value else 'takes no value'}"
        if short:
            yield f"{name}: short {short}"
        # A default of several words is a description, which may be reworded.
        for default in re.findall(r"\[default: (\S+)\]", entry):
            yield f"{name}: default {default}"
        for variable in re.findall(r"\[env: (\w+)", entry):
            yield f"{name}: variable {variable}"
        for possible in possible_values(entry):
            yield f"{name}: may be {possible}"


def possible_values(entry: str) -> Iterator[str]:
    for listed in re.findall(r"\[possible values: ([^\]]+)\]", entry):
        yield from re.split(r",\s+", listed)
    yield from re.findall(r"^ +- ([\w-]+)", entry, re.MULTILINE)
