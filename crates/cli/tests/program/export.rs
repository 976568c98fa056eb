//! `tarstuff export --out FILE.hold`

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use super::{Run, STRIP, root, run, run_with, text};

const CORRIDOR: &str =
    "name: Corridor\ngoal: win\nstarts: 1,1 E\nmonsters: roach 4,1\nmap:\n######\n#....>\n######\n";

/// A hold in a folder that goes with it.
struct Written {
    run: Run,
    path: PathBuf,
    _folder: TempDir,
}

impl Written {
    fn by(words: &str, stdin: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new.hold");
        Self { run: run_with(words, &["--out", text(&path)], stdin), path, _folder: folder }
    }

    fn given_to(&self, words: &str) -> Run {
        run_with(words, &[text(&self.path)], "")
    }
}

#[test]
fn a_typed_room_becomes_a_hold_whose_demo_wins() {
    for (flags, line) in [("", "solution: 6666\n"), ("--solution 6666", "")] {
        let written = Written::by(&format!("export - {flags}"), &format!("{line}{CORRIDOR}"));
        assert_eq!(written.run.code, 0);
        assert!(written.run.out.ends_with("new.hold: 1 puzzle, 1 with a demo\n"), "{}", written.run.out);
        let demo = written.given_to("verify --json").only_line();
        assert_eq!(demo["name"], "Corridor Entrance");
        assert_eq!((&demo["victory"], &demo["refused_by_game"]), (&json!(true), &json!(false)));
    }
}

#[test]
fn a_room_of_the_cut_model_keeps_its_solution() {
    let written = Written::by("export data/rooms/cavern.room", "");
    let value = |run: Run| run.only_line()["value"].clone();
    assert_eq!(
        value(written.given_to("solve --json")),
        value(run("solve data/rooms/cavern.room --json", ""))
    );
}

#[test]
fn a_room_of_another_hold_keeps_its_doors_and_its_ways_in() {
    let from = "data/holds/gel-and-switcher.hold --room Entrance";
    let written = Written::by(&format!("export {from}"), "");
    assert!(written.run.err.contains("without its looks"), "{}", written.run.err);
    let before = run(&format!("export {from} --model turns"), "").out;
    let after = written.given_to("export --model turns").out;
    assert_eq!(after, before.replace("First Level Entrance", "First Level Entrance Entrance"));
}

#[test]
fn a_demo_brings_its_room() {
    let written = Written::by("export data/holds/tar-and-mud.demo", "");
    let keys = run("verify data/holds/tar-and-mud.demo --json", "").column("keys");
    let verified = written.given_to("verify --json");
    assert_eq!((verified.code, verified.column("keys")), (0, keys));
}

#[test]
fn a_bad_room_is_named_and_does_not_stop_the_others() {
    let written = Written::by("export -", &format!("@..\n{STRIP}---\n{STRIP}---\n{CORRIDOR}"));
    let Run { code, out, err } = &written.run;
    assert_eq!(*code, 2);
    assert!(err.contains(":5: the game needs a player") && err.contains(":1: it has no way out"), "{err}");
    assert!(out.contains("2 puzzles"), "{out}");
    assert_eq!(written.given_to("rooms --all-rooms --json").column("level"), json!(["Room 1", "Corridor"]));
}

#[test]
fn no_room_gives_no_file() {
    let written = Written::by("export -", STRIP);
    assert_eq!((written.run.code, written.path.exists()), (2, false));
}

#[test]
fn it_writes_only_a_hold_and_never_over_its_input() {
    assert!(run("export - --out new.room", CORRIDOR).err.contains("must end in .hold"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.hold");
    let original = fs::read(root().join("data/holds/tar-and-mud.hold")).unwrap();
    fs::write(&path, &original).unwrap();
    for input in [&path, folder.path()] {
        assert_eq!(run_with("export", &[text(input), "--out", text(&path)], "").code, 2);
        assert_eq!(fs::read(&path).unwrap(), original);
    }
}
