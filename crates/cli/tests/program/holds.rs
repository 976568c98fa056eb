//! `rooms`, `export`, and `solve` on holds.

#[path = "../../../hold/tests/common/mod.rs"]
mod build;
mod demos;
mod doubles;
mod edges;
mod whole_rooms;

use std::fs;

use serde_json::{Value, json};

use crate::{STRIP, root, run, run_with, text};

const SAMPLE: &str = "data/holds/v509-squares6.hold";

#[test]
fn rooms_lists_what_a_separate_decoder_found() {
    let expected: Value =
        serde_json::from_slice(&fs::read(root().join("data/holds/expected.json")).unwrap()).unwrap();
    for (file, expected) in expected.as_object().unwrap() {
        let mut listed = run(&format!("rooms data/holds/{file} --json"), "").lines();
        for line in &mut listed {
            line.as_object_mut()
                .unwrap()
                .retain(|key, _| !["source", "hostile", "required"].contains(&key.as_str()));
        }
        assert_eq!(Value::from(listed), expected["tarstuff_rooms"], "{file}");
    }
    assert!(run_with("rooms", &[SAMPLE], "").out.contains("\nPremière Level  1N2E        4    0   12\n"));
}

#[test]
fn a_result_carries_its_assumptions_and_its_start() {
    let plain = run("solve data/holds/tar-and-mud.hold --room entrance --json", "").only_line();
    assert_eq!(plain["source"], "data/holds/tar-and-mud.hold:First Level/Entrance");
    assert_eq!((&plain["status"], &plain["impossible_carries_over"]), (&json!("optimal"), &json!(true)));
    assert!(plain["start"].is_string() && plain["assumed"].to_string().contains("gates are open"));

    let mother = run_with("solve --room 1W --json", &[SAMPLE], "").only_line();
    assert_eq!((&mother["left_out"], &mother["unstable"]), (&json!(["tar mothers"]), &json!(["5,5", "6,5"])));
    assert_eq!(mother["impossible_carries_over"], false);

    let armed = run("solve data/holds/mimic-and-bomb.hold --room entrance --json", "").only_line();
    assert!(armed["assumed"].to_string().contains("2 swords") && armed["status"] == "optimal", "{armed}");
    let mimic = run("solve data/holds/mimic-and-bomb.hold --room entrance --room 1E --swords 1", "").out;
    assert!(mimic.contains("The proof may not hold in the game, which also has mimics."), "{mimic}");
    assert!(mimic.contains("impossible*"), "{mimic}");
}

#[test]
fn a_room_is_chosen_as_players_name_it() {
    let chosen = |name| run_with("solve --json --room", &[name, SAMPLE], "");
    for name in ["Première Level/1N2E", "PREMIÈRE LEVEL 1n2e", "1N2E"] {
        assert_eq!(chosen(name).only_line()["name"], "Première Level 1N2E");
    }
    assert_eq!(chosen("Première Level/The Entrance").only_line()["name"], "Première Level Entrance");
    assert_eq!(chosen("Première Level").lines().len(), 4);
    let missing = chosen("Première Level/9S");
    assert!(missing.code == 2 && missing.err.contains("Première Level/9S"));
}

#[test]
fn exported_rooms_get_the_same_answers() {
    let (exported, direct) = (run("export data/holds", ""), run("solve data/holds --json", ""));
    let again = run("solve - --json", &exported.out);
    assert!(exported.out.contains("\n; Left out: tar mothers."));
    assert_eq!((direct.code, direct.lines().len()), (0, 27));
    for key in ["name", "status", "value"] {
        assert_eq!(again.column(key), direct.column(key));
    }
}

#[test]
fn a_hold_on_standard_input_is_read_whole_or_refused() {
    let hold = fs::read(root().join(SAMPLE)).unwrap();
    for command in ["solve - --json", "rooms - --json"] {
        assert_eq!(run(command, &hold).lines().len(), 4);
        let refused = run(command, &hold[..hold.len() / 2]);
        assert_eq!((refused.column("status"), refused.code), (json!(["error"]), 2));
        assert!(refused.err.contains("<stdin>: line ") && refused.err.contains("cut off"), "{}", refused.err);
    }
}

#[test]
fn the_games_other_files_are_answered_with_how_to_export() {
    let folder = tempfile::tempdir().unwrap();
    // A player file is like a demo file: wrapped as a hold is, with no room in it.
    let player = fs::read(root().join("data/holds/tar-and-mud.demo")).unwrap();
    let database = b"JL\x1a\0\0\x01\xff\xfe".to_vec();
    for (name, bytes) in [
        ("drod5_0.dat", database.clone()),
        ("copy", database),
        ("a.DAT", vec![0xC3; 9]),
        ("me.player", player),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        for command in ["solve", "verify", "rooms"] {
            let refused = run_with(command, &[text(&path)], "");
            assert_eq!(refused.code, 2);
            assert!(
                refused.err.contains("export the hold from the game") && !refused.err.contains("UTF-8"),
                "{}",
                refused.err
            );
        }
    }
}

#[test]
fn impossible_carries_over_unless_something_could_help() {
    let solved = |name: &str| run(&format!("solve data/faults/{name}.hold --json"), "").only_line();
    let spear = solved("spear-elsewhere");
    assert_eq!(json!([spear["status"], spear["impossible_carries_over"]]), json!(["impossible", true]));
    assert_eq!(solved("script-sets-weapon")["impossible_carries_over"], false);
    assert_eq!(solved("tunnels-face-each-other")["value"], 1);
}

#[test]
fn a_map_with_no_tarstuff_is_pointed_out() {
    let warns = |words, room| run(words, room).err.contains("the map has no tarstuff");
    assert!(warns("solve data/faults/no-tarstuff.room", ""));
    assert!(warns("solve - --model turns", "@.."));
    assert!(!warns("solve - --goal conquer", "monsters: roach 2,0\n@.."));
    assert!(!warns("solve -", STRIP));
}
