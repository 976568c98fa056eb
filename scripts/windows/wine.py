"""A Windows of our own, under Wine, and the means to use programs in it as a person would."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

HERE = Path(__file__).resolve().parent
# Only there so that a failure is no hang.
PATIENCE = 300

T = TypeVar("T")


def eventually(look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return found


def compile_c(source: str, program: Path, *flags: str) -> None:
    subprocess.run(["x86_64-w64-mingw32-gcc", "-Wall", "-Werror", *flags, HERE / source, "-o", program], check=True)


class Wine:
    """Keeps its files in `prefix`, and runs programs in `folder`."""

    def __init__(self, prefix: Path, folder: Path) -> None:
        self.drive = prefix / "drive_c"
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("TARSTUFF_")}
        # Wine is not to fetch .NET or a browser, nor to touch the user's menus.
        overrides = "mscoree,mshtml,winemenubuilder.exe="
        self.environment.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES=overrides, LC_ALL="C.UTF-8")

    def set_up(self) -> None:
        self.call("wine", "wineboot", "--init")
        random_bytes = self.drive / "windows/system32/bcryptprimitives.dll"
        if not random_bytes.exists():
            compile_c("prng.c", random_bytes, "-shared")
        compile_c("user.c", self.drive / "user.exe")
        browser = r"C:\user.exe browse %1"
        self.call("wine", "reg", "add", r"HKCR\http\shell\open\command", "/ve", "/d", browser, "/f")

    def call(self, *command: str) -> None:
        quiet = subprocess.DEVNULL
        subprocess.run(command, env=self.environment, stdout=quiet, stderr=quiet, timeout=PATIENCE, check=True)

    def spawn(self, *command: str) -> subprocess.Popen[str]:
        pipe = subprocess.PIPE
        words = ["wine", *command]
        return subprocess.Popen(words, cwd=self.folder, env=self.environment, stdin=pipe, stdout=pipe, text=True)

    def run(self, *command: str) -> subprocess.CompletedProcess[str]:
        words = ["wine", *command]
        return subprocess.run(
            words, cwd=self.folder, env=self.environment, input="", capture_output=True, text=True, timeout=PATIENCE
        )

    @contextmanager
    def window(self, command: str) -> Iterator["Window"]:
        """Starts a command in a console of its own, and kills it afterwards if it still runs."""
        with self.spawn(r"C:\user.exe", "start", command) as waiter:
            assert waiter.stdout
            window = Window(self, waiter, int(waiter.stdout.readline()))
            try:
                yield window
            finally:
                if waiter.poll() is None:
                    window.do("kill")

    @contextmanager
    def holding_open(self, path: str) -> Iterator[None]:
        with self.spawn(r"C:\user.exe", "hold", path) as holder:
            assert holder.stdout and holder.stdout.readline() == "held\n"
            yield

    def browsed(self) -> str:
        """Waits for the next address that the browser is given."""
        notes = self.drive / "browsed.txt"
        eventually(lambda: notes.exists() and notes.read_text().endswith("\n"))
        url = notes.read_text().strip()
        notes.unlink()
        return url


@dataclass
class Window:
    wine: Wine
    waiter: subprocess.Popen[str]
    process: int

    def do(self, action: str) -> str:
        """One of the commands of user.c."""
        done = self.wine.run(r"C:\user.exe", action, str(self.process))
        assert done.returncode == 0, f"{action}: {done.stderr}"
        return done.stdout

    def exit_code(self) -> int:
        return self.waiter.wait(PATIENCE)
