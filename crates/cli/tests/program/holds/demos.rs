//! What the game would say to a demo, and to a win in a room with something left out.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::{root, run_with, text, unzipped};

/// Its entrance is at 1,1 facing north. It has stairs, and no monster.
const HOLD: &str = "data/faults/demo-start.hold";
const WAIT: u8 = 12;

/// A copy of a hold in a folder of its own, with some of its XML replaced.
fn edited(hold: &str, edits: &[(&str, &str)]) -> (TempDir, PathBuf) {
    let mut xml = unzipped(&root().join(hold));
    for (old, new) in edits {
        assert!(xml.contains(old), "{old}");
        xml = xml.replacen(old, new, 1);
    }
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(xml.as_bytes()).unwrap();
    let folder = tempdir().unwrap();
    let path = folder.path().join("edited.hold");
    fs::write(&path, gzip.finish().unwrap()).unwrap();
    (folder, path)
}

/// `HOLD` with monsters, and with a demo from its entrance in which the player waits.
fn with_demo(monsters: &str, waits: usize, flags: u8) -> (TempDir, PathBuf) {
    let commands = BASE64_STANDARD.encode([WAIT, 0].repeat(waits));
    let records = format!(
        "{monsters}</Rooms><SavedGames RoomID='10001' Type='2' SavedGameID='1' StartRoomX='1' StartRoomY='1' \
         StartRoomO='1' Commands='{commands}'/><Demos SavedGameID='1' EndTurnNo='9' Flags='{flags}'/>"
    );
    edited(HOLD, &[("</Rooms>", &records)])
}

#[test]
fn a_demo_that_the_game_refuses_is_written_with_a_warning_and_fails_verify() {
    for (start, is_refused) in [("", false), ("--start 2,1", true), ("--facing S", true)] {
        let folder = tempdir().unwrap();
        let solved =
            run_with(&format!("solve {HOLD} --goal win {start} --json --demos"), &[text(folder.path())], "");
        assert_eq!(solved.err.contains("refuses a demo that starts at"), is_refused, "{}", solved.err);
        let verified =
            run_with("verify --json --hold", &[HOLD, solved.only_line()["demo"].as_str().unwrap()], "");
        assert_eq!(
            verified.fields(["refused_by_game", "legal", "victory"]),
            json!([is_refused, !is_refused, !is_refused])
        );
        assert_eq!(verified.code, i32::from(is_refused));
    }
}

#[test]
fn a_demo_with_no_keys_is_refused() {
    let (_folder, hold) = with_demo("", 0, 0);
    let verified = run_with("verify", &[text(&hold)], "");
    assert_eq!(verified.code, 1);
    assert!(
        verified.out.contains("Refused: the game's test refuses a demo with no keys."),
        "{}",
        verified.out
    );
}

#[test]
fn a_demo_that_ends_otherwise_than_its_checksum_says_is_refused() {
    let (_folder, hold) = edited("data/holds/tar-and-mud.hold", &[("Checksum='", "Checksum='1")]);
    let verified = run_with("verify --json", &[text(&hold)], "");
    assert_eq!(verified.column("refused_by_game"), json!([true, false]));
}

#[test]
fn a_demo_that_conquers_and_stays_is_just_that_unless_it_claims_a_victory() {
    let under_the_sword = "<Monsters Type='0' X='1' Y='0' O='1'/>";
    let keys = ["goal", "meets_goal", "conquered", "victory"];
    let (_folder, hold) = with_demo(under_the_sword, 2, 0);
    let verified = run_with("verify --json", &[text(&hold)], "");
    assert_eq!((verified.fields(keys), verified.code), (json!(["conquer", true, true, false]), 0));
    assert!(
        run_with("verify", &[text(&hold)], "").out.contains("conquers the room in 2 turns, and stays in")
    );

    let (_folder, hold) = with_demo(under_the_sword, 2, 2);
    let verified = run_with("verify --json", &[text(&hold)], "");
    assert_eq!((verified.fields(keys), verified.code), (json!(["win", false, true, false]), 1));
    assert!(run_with("verify", &[text(&hold)], "").out.contains("with the room conquered, and stays in it"));
}

#[test]
fn leaving_babies_in_a_room_that_had_no_monster_is_written_as_a_victory() {
    let folder = tempdir().unwrap();
    let hold = "data/holds/tar-and-mud.hold";
    let solved = run_with(
        &format!("solve {hold} --room entrance --goal win --start 0,15 --facing E --json --demos"),
        &[text(folder.path())],
        "",
    );
    let demo = solved.only_line()["demo"].as_str().unwrap().to_owned();
    let verified = run_with("verify --json --hold", &[hold, &demo], "").only_line();
    assert!(verified["victory"] == true && verified["hostile"] != 0, "{verified}");
    assert!(unzipped(demo.as_ref()).contains("Flags='2'") && solved.err.is_empty(), "{}", solved.err);
}

#[test]
fn an_element_that_the_model_lacks_is_refused_by_name_or_qualifies_every_win() {
    let (folder, hold) = edited(HOLD, &[("</Rooms>", "<Monsters Type='4' X='2' Y='1' O='1'/></Rooms>")]);
    let refused = run_with("solve --goal win", &[text(&hold)], "");
    assert!(refused.code == 2 && refused.err.contains("the turn model has no 'Neather"), "{}", refused.err);

    let keys = ["omitted", "solution_carries_over"];
    for command in ["solve --goal win", "verify --goal win --solution 666", "keys --goal conquer --solution="]
    {
        let omitting = |more: &str| run_with(&format!("{command} --omit-unknown {more}"), &[text(&hold)], "");
        assert_eq!(omitting("--json").fields(keys), json!([["'Neather"], false]), "{command}");
        assert!(omitting("").out.contains("Left out: 'Neather. So a solution may fail"), "{command}");
        assert_eq!(run_with(command, &["--json", HOLD], "").fields(keys), json!([[], true]), "{command}");
    }
    let solved =
        run_with("solve --goal win --omit-unknown --demos", &[text(folder.path()), text(&hold), HOLD], "");
    assert_eq!(solved.out.matches("optimal*").count(), 1, "{}", solved.out);
    assert_eq!(solved.err.matches("the demo was played without 'Neather").count(), 1, "{}", solved.err);
    let verified = run_with("verify --goal win --solution 666 --omit-unknown", &[text(&hold)], "");
    assert!(verified.out.contains("but without 'Neather, so it may fail in the game"), "{}", verified.out);
}
