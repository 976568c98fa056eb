//! Placements and switches, in solutions and in demos.

use std::fs;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use tempfile::tempdir;

use super::build::{self, FLOOR, demo, gzip, room};
use crate::{root, run, run_with, text, unzipped};

/// The player starts in the north-west corner, and is walled off from the rest.
const CLONE_ROOM: &str = ".c#...> ..#....";
const MIMIC_ROOM: &str = ".m#.... ..#....";
const START: &str = "StartRoomX='0' StartRoomY='0' StartRoomO='5'";

fn hold(map: &str, monsters: &str, demos: &str) -> Vec<u8> {
    let entrance = "<Entrances RoomID='505' X='0' Y='0' O='5' IsMainEntrance='1'/>";
    gzip(build::xml(entrance, &(room((5, 5), map, FLOOR, monsters) + demos)).as_bytes())
}

#[test]
fn a_solution_with_a_placement_is_written_as_a_demo_that_verifies() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("clone.hold");
    fs::write(&path, hold(CLONE_ROOM, "", "")).unwrap();
    let solved =
        run_with("solve --all-rooms --goal win --json --demos", &[text(folder.path()), text(&path)], "");
    assert_eq!(solved.fields(["status", "value"]), json!(["optimal", 3]));
    let line = solved.only_line();
    let demo = line["demo"].as_str().unwrap();
    let verified = run_with("verify --json", &[demo], "");
    assert_eq!(
        verified.fields(["keys", "victory", "refused_by_game"]),
        json!([line["solution"], true, false])
    );

    let written = unzipped(demo.as_ref());
    let attribute =
        |name: &str| written.split(&format!(" {name}='")).nth(1).unwrap().split('\'').next().unwrap();
    let commands = BASE64_STANDARD.decode(attribute("Commands")).unwrap();
    assert_eq!((commands.len(), &commands[..4]), (8, &[5, 0, 21, 0][..]));
    assert_eq!(attribute("EndTurnNo"), "2");
    // The player ends on 6,0 facing east, after three moves.
    assert_eq!(attribute("Checksum"), (6 + (5 << 8) + (3 << 20)).to_string());
}

#[test]
fn a_demo_has_four_bytes_for_a_placement_or_a_switch() {
    let commands = [5, 0, 21, 9, 5, 0, 20, 9, 1, 0, 20, 0, 5, 0, 5, 0];
    let verified = run("verify - --json", hold(CLONE_ROOM, "", &demo(START, &commands)));
    assert_eq!(
        verified.fields(["keys", "turns", "end", "victory"]),
        json!(["6[5,0]{1,0}{5,0}6", 5, [6, 0, "E"], true])
    );
    let cut_off = run("verify -", hold(CLONE_ROOM, "", &demo(START, &commands[..5])));
    assert!(cut_off.code == 2 && cut_off.err.contains("last command is cut off"), "{}", cut_off.err);
}

#[test]
fn an_older_demo_places_with_a_cursor() {
    let [north, east, south, turn, wait] = [1, 5, 7, 9, 12];
    // The cursor stays in the room, is not placed on the wall, and takes no notice of a turn.
    let codes = [east, north, east, wait, turn, east, east, south, wait, wait];
    let commands: Vec<u8> = codes.into_iter().flat_map(|code| [code, 3]).collect();
    let brain = "<Monsters Type='10' X='5' Y='1' O='4'/>";
    let verified = run("verify - --json", hold(MIMIC_ROOM, brain, &demo(START, &commands)));
    assert_eq!(
        verified.fields(["keys", "goal", "value", "end"]),
        json!(["6[4,1]5", "conquer", 3, [1, 0, "E"]])
    );
}

#[test]
fn an_audit_takes_the_cuts_of_a_demos_mimic() {
    let placed_facing_the_tar = [5, 0, 21, 0, 3, 1];
    let audited =
        run("audit - --json", hold(".m#.TT ..#.TT ..#.TT", "", &demo(START, &placed_facing_the_tar)));
    assert_eq!(audited.fields(["verdict", "intended_from"]), json!(["optimal", "demo"]));

    let audited = run("audit -", hold(".c#.TT ..#.TT ..#.TT", "", &demo(START, &placed_facing_the_tar)));
    assert!(audited.code == 2 && audited.err.contains("need a clone or a decoy"), "{}", audited.err);
}

#[test]
fn a_command_that_the_game_would_not_take_is_illegal_at_its_step() {
    for (commands, step, reason) in [
        ("66", 2, "the clone must be placed first, with [x,y]"),
        ("6[2,0]", 2, "the clone cannot be placed on 2,0"),
        ("6[99,0]", 2, "the clone cannot be placed on 99,0"),
        ("[4,0]", 1, "[4,0] has nothing to place, since no potion for a double was just drunk"),
        ("6[4,0]{0,1}", 3, "there is no clone on 0,1 to switch to"),
    ] {
        let words = format!("verify - --all-rooms --goal conquer --solution {commands}");
        let verified = run(&format!("{words} --json"), hold(CLONE_ROOM, "", ""));
        assert_eq!(verified.fields(["legal", "failed_step", "reason"]), json!([false, step, reason]));
        assert_eq!(verified.code, 1);
        let told = run(&words, hold(CLONE_ROOM, "", "")).out;
        assert!(told.contains(&format!("Illegal: step {step}: {reason}.")), "{told}");

        let room = json!({
            "map": ["..#...>", "..#...."], "potions": [[1, 0, "clone"]], "player": [0, 0, "E"], "commands": commands
        });
        let replayed = run("replay -", room.to_string());
        assert_eq!(replayed.code, 2);
        assert!(replayed.err.contains(&format!("command {step} is illegal: {reason}")), "{}", replayed.err);
    }
}

#[test]
fn the_articles_fatal_gel_is_cleared_with_a_speed_potion_or_a_clone() {
    let recordings = fs::read_to_string(root().join("data/play/later-article.jsonl")).unwrap();
    for name in ["article-gel-speed", "article-gel-clone"] {
        let mut rooms = recordings.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let mut room = rooms.find(|room| room["id"] == name).unwrap();
        room["commands"].take();
        let solved = run("solve - --json --first --threads 1", room.to_string()).only_line();
        room["commands"] = solved["solution"].clone();
        assert_eq!(run("verify - --json", room.to_string()).fields(["meets_goal", "left"]), json!([true, 0]));
    }
}
