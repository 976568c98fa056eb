#!/usr/bin/env python3
"""Unpacks a release archive for Windows outside the checkout, and uses its program under Wine.

It needs Wine and mingw-w64. All that it solves comes from the archive, but for one hard room that it draws.
"""

import argparse
import json
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import traceback
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from offered.service import ask
from windows.wine import Wine, eventually

HOLD = r"data\holds\tar-and-mud.hold"
SUITE = r"data\suites\small.room"

Line = dict[str, Any]


def lines_in(text: str) -> list[Line]:
    """Leaves out a last line that is not whole yet."""
    return [json.loads(line) for line in text.split("\n")[:-1]]


def stored(path: Path) -> list[Line]:
    return lines_in(path.read_text(encoding="utf-8")) if path.exists() else []


def tarstuff(wine: Wine, words: str, code: int = 0) -> list[Line]:
    done = wine.run("tarstuff.exe", *words.split(), "--json")
    assert done.returncode == code, f"{words}: exit code {done.returncode}\n{done.stderr}"
    return lines_in(done.stdout)


def hard_room() -> str:
    """Gel with walls and holes all over it. Any play is a solution, and no method is near proving one best."""
    draw = random.Random(1)
    rows = [["G"] * 66 for _ in range(66)]
    for top in range(0, 66, 6):
        for left in range(0, 66, 6):
            rows[top + draw.choice([2, 3])][left + draw.choice([2, 3])] = draw.choice("#.")
    return "goal: most-babies\n" + "".join("".join(row) + "\n" for row in rows)


def assert_known_answers(wine: Wine, results: list[Line]) -> None:
    def answers(lines: list[Line]) -> list[tuple[str, str, int | None]]:
        return [(line["name"], line["status"], line.get("value")) for line in lines]

    known = stored(wine.folder / "data/suites/small.known.jsonl")
    assert known and answers(results) == answers(known)


def port_of(url: str) -> int:
    address = urlsplit(url)
    assert address.hostname == "127.0.0.1" and address.port, url
    return address.port


def api(port: int, method: str, route: str, body: object = None) -> Any:
    return json.loads(ask(port, method, route, body))


def the_archive_has_licences_manual_and_rooms(wine: Wine) -> None:
    wanted = {
        "LICENSE-MIT": "Permission is hereby granted",
        "LICENSE-APACHE": "Apache License",
        "licenses/libraries.txt": "Bitstream Vera",
        "licenses/rust-standard-library.html": "Rust",
        "licenses/mingw-w64.txt": "ZPL",
        "README.md": "docs/systems.md",
        "docs/systems.md": "Windows",
        "data/rooms/cavern.room": "map:",
    }
    for name, words in wanted.items():
        assert words in (wine.folder / name).read_text(encoding="utf-8"), name


def the_main_thread_has_as_much_stack_as_on_linux(wine: Wine) -> None:
    program = (wine.folder / "tarstuff.exe").read_bytes()
    (header,) = struct.unpack_from("<I", program, 0x3C)
    (size_of_stack_reserve,) = struct.unpack_from("<Q", program, header + 96)
    assert size_of_stack_reserve == 8 << 20


def it_solves_and_checks(wine: Wine) -> None:
    results = tarstuff(wine, f"solve {SUITE} --certificates proofs")
    assert_known_answers(wine, results)
    assert [line["valid"] for line in tarstuff(wine, "check proofs")] == [True] * len(results)

    [cavern] = tarstuff(wine, r"solve data\rooms\cavern.room --certificates cavern")
    assert cavern["status"] == "optimal"
    [path] = (wine.folder / "cavern").iterdir()
    certificate = json.loads(path.read_text(encoding="utf-8"))
    path.write_text(json.dumps({**certificate, "value": certificate["value"] - 1}))
    assert [line["valid"] for line in tarstuff(wine, "check cavern", code=1)] == [False]


def it_expands_wildcards(wine: Wine) -> None:
    holds = sorted(path.name for path in wine.folder.glob("data/holds/v*.hold"))
    named = tarstuff(wine, "rooms " + " ".join(rf"data\holds\{name}" for name in holds))
    assert len(holds) > 1 and named
    assert tarstuff(wine, r"rooms data\holds\v*.hold") == named


def it_surveys_a_hold_with_any_name(wine: Wine) -> None:
    shutil.copy(wine.folder / "data/holds/tar-and-mud.hold", wine.folder / "höhle-洞.hold")
    rooms = tarstuff(wine, "survey höhle-洞.hold --out survey --time-limit 5")
    assert [room["verdict"] for room in rooms] == ["beaten", "beaten"]
    assert "First Level" in (wine.folder / "survey/report.html").read_text(encoding="utf-8")
    assert (wine.folder / rooms[0]["demo"].replace("\\", "/")).is_file()


def a_killed_batch_resumes(wine: Wine) -> None:
    results = wine.folder / "killed/results.jsonl"
    # The hard room keeps it running until it is killed.
    with wine.window(f"tarstuff.exe batch {SUITE} hard.room --out killed --time-limit 3000") as window:
        eventually(lambda: stored(results))
        window.do("kill")
        assert window.exit_code() == 97
    before = stored(results)
    *easy, hard = tarstuff(wine, f"batch {SUITE} hard.room --out killed --time-limit 10", code=3)
    assert_known_answers(wine, easy)
    assert hard["status"] == "feasible"
    times = {line["name"]: line["seconds"] for line in easy}
    assert all(times[line["name"]] == line["seconds"] for line in before), "it solved them again"


def ctrl_c_ends_a_batch_with_its_best(wine: Wine) -> None:
    with wine.window("tarstuff.exe batch hard.room --out stopped --time-limit 3000") as window:
        eventually(lambda: stored(wine.folder / "stopped/earlier.jsonl"))
        window.do("ctrl-c")
        assert window.exit_code() == 3
    assert [line["status"] for line in stored(wine.folder / "stopped/results.jsonl")] == ["feasible"]


def a_table_that_is_held_open_costs_nothing_else(wine: Wine) -> None:
    for command in ["batch", "survey"]:
        words = f"{command} {HOLD} --out held-{command} --time-limit 5"
        results = tarstuff(wine, words)
        report = wine.folder / f"held-{command}/report.html"
        report.unlink()
        with wine.holding_open(rf"held-{command}\results.csv"):
            refused = wine.run("tarstuff.exe", *words.split())
        assert refused.returncode == 2 and "results.csv" in refused.stderr and "close it" in refused.stderr, refused
        assert report.exists()
        assert tarstuff(wine, words) == results


def it_serves_the_page_and_hands_work_back_when_its_console_closes(wine: Wine) -> None:
    serve = "tarstuff.exe serve --open --listen 127.0.0.1:0 --attempts 1"
    with wine.window(f"{serve} --workers 1") as window:
        port = port_of(wine.browsed())
        assert "<title>tarstuff" in ask(port, "GET", "/")
        assert "import" in ask(port, "GET", "/main.js")
        easy = api(port, "POST", "jobs", {"puzzle": "TTT\nTTT\n"})["id"]
        [result] = eventually(lambda: api(port, "GET", f"jobs/{easy}")["results"])
        assert (result["status"], result["value"]) == ("optimal", 1)

        hard = api(port, "POST", "jobs", {"puzzle": hard_room(), "time_limit": 3000})["id"]
        eventually(lambda: any(it.get("value") for it in api(port, "GET", f"jobs/{hard}")["running"]))
        assert window.do("children").splitlines() == ["low job"]
        window.do("close")
        window.exit_code()
    # A server that was only killed would have left it running.
    with wine.window(f"{serve} --workers 0"):
        assert api(port_of(wine.browsed()), "GET", f"jobs/{hard}")["state"] == "queued"


def a_double_click_or_a_dropped_hold_opens_the_workbench(wine: Wine) -> None:
    with wine.window("tarstuff.exe") as clicked:
        first = wine.browsed()
        assert first == f"http://127.0.0.1:{port_of(first)}/"
        assert "<title>tarstuff" in ask(port_of(first), "GET", "/")
        assert first.rstrip("/") in clicked.do("console")
        # The first still has its port.
        with wine.window(f"tarstuff.exe {HOLD}"):
            second = wine.browsed()
            assert second.endswith("/#given") and port_of(second) > port_of(first)
            assert api(port_of(second), "GET", "given") == {"names": ["tar-and-mud.hold"]}
    assert list(wine.drive.glob("users/*/AppData/Roaming/tarstuff/tarstuff.sqlite"))


def from_a_terminal_it_prints_its_usage(wine: Wine) -> None:
    with wine.window("cmd /k tarstuff.exe") as terminal:
        eventually(lambda: "Exit codes" in terminal.do("console"))
    piped = wine.run("tarstuff.exe")
    assert piped.returncode == 2 and "Usage:" in piped.stderr


CHECKS = [
    the_archive_has_licences_manual_and_rooms,
    the_main_thread_has_as_much_stack_as_on_linux,
    it_solves_and_checks,
    it_expands_wildcards,
    it_surveys_a_hold_with_any_name,
    a_killed_batch_resumes,
    ctrl_c_ends_a_batch_with_its_best,
    a_table_that_is_held_open_costs_nothing_else,
    it_serves_the_page_and_hands_work_back_when_its_console_closes,
    a_double_click_or_a_dropped_hold_opens_the_workbench,
    from_a_terminal_it_prints_its_usage,
]


def failures(wine: Wine) -> int:
    count = 0
    for check in CHECKS:
        name = check.__name__.replace("_", " ")
        try:
            check(wine)
            print(f"ok      {name}", flush=True)
        except (AssertionError, LookupError, OSError, ValueError, subprocess.SubprocessError):
            print(f"FAILED  {name}\n{traceback.format_exc()}", flush=True)
            count += 1
    return count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("archive", type=Path, help="the .zip that scripts/build_archive.sh made")
    archive = parser.parse_args().archive
    if not zipfile.is_zipfile(archive):
        parser.error(f"{archive} is no .zip file; `scripts/build_archive.sh windows` makes one")
    if not all(map(shutil.which, ["wine", "wineserver", "x86_64-w64-mingw32-gcc"])):
        parser.error("install Wine and mingw-w64")
    with tempfile.TemporaryDirectory() as name:
        # Many users have a space in their path.
        unpacked = Path(name) / "my games"
        shutil.unpack_archive(archive, unpacked, "zip")
        [folder] = unpacked.iterdir()
        (folder / "hard.room").write_text(hard_room())
        wine = Wine(Path(name) / "wine", folder)
        wine.set_up()
        failed = failures(wine)
        # This returns only once every process has gone, so no solver has outlived its parent.
        wine.call("wineserver", "--wait")
    print(f"{len(CHECKS) - failed} of {len(CHECKS)} checks pass")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
