//! A hold's room as the game has it: without tarstuff, with its gates, and drawn.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use super::build::{FLOOR, Layers, entrance, gzip, room, xml};
use crate::{run, run_with, text};

fn hold(map: &str, special: Layers, children: &str) -> Vec<u8> {
    gzip(xml(&entrance(0, 0), &room((5, 5), map, special, children)).as_bytes())
}

#[test]
fn all_rooms_takes_those_without_tarstuff_in_the_turn_model() {
    let hold = hold("..>", FLOOR, "");
    assert_eq!(run("solve - --goal win --json", &hold).out, "");
    assert_eq!(run("solve - --goal win --all-rooms --json", &hold).column("solution"), json!(["66"]));
    assert!(run("export - --all-rooms", &hold).out.contains("model: turns"));
    assert_eq!(run("rooms - --all-rooms --json", &hold).column("tar"), json!([0]));
}

#[test]
fn flags_open_master_walls_and_blue_gates() {
    for (map, flag) in [(".W>", "--mastered"), (".L>", "--level-complete")] {
        let solve =
            |flag: &str| run(&format!("solve - --all-rooms --goal win {flag} --json"), hold(map, FLOOR, ""));
        let shut = solve("").only_line();
        assert!(shut["status"] == "impossible" && shut["assumed"].to_string().contains(flag), "{shut}");
        assert_eq!(solve(flag).fields(["status", "value"]), json!(["optimal", 2]));
    }
}

#[test]
fn a_demo_whose_blue_gates_the_game_will_toggle_gets_a_warning() {
    // A level with no required room is complete from the start.
    for (flag, is_warned) in [("", true), ("--level-complete", false)] {
        let folder = tempdir().unwrap();
        let words = format!("solve - --all-rooms --goal win {flag} --demos");
        let solved = run_with(&words, &[text(folder.path())], hold(".>L", FLOOR, ""));
        assert_eq!(solved.err.contains("with the blue gates the other way"), is_warned, "{}", solved.err);
    }
}

#[test]
fn an_answer_of_the_cut_model_comes_with_the_room_as_it_is_in_the_game() {
    let monsters = "<Monsters Type='3' X='0' Y='2' O='1'/><Monsters Type='4' X='1' Y='2' O='1'/>";
    let hold = hold(".TTT yTTT ....", FLOOR, monsters);
    for words in ["solve -", "verify - --solution 2,1"] {
        let told = run(words, &hold).out;
        for part in ["In the game", "goblin", "yellow door", "Not drawn: 'Neather.", "in 1 cut"] {
            assert!(told.contains(part), "{part}: {told}");
        }
    }
    let folder = tempdir().unwrap();
    run_with("batch - --out", &[text(folder.path())], &hold);
    assert!(fs::read_to_string(folder.path().join("report.html")).unwrap().contains("In the game"));
}

#[test]
fn a_batch_takes_a_secret_wall_for_the_crumbly_wall_that_it_has_solved() {
    let folder = tempdir().unwrap();
    let batch = |ground| {
        let words = "batch - --all-rooms --goal win --out";
        run_with(words, &[text(folder.path())], hold(".?>", [ground, 0, 0, 0], "")).out
    };
    let reused = [5, 62, 4].map(|ground| batch(ground).contains("1 from an earlier run"));
    assert_eq!(reused, [false, true, false]);
}

#[test]
fn a_batch_warns_of_a_map_with_no_tarstuff() {
    let folder = tempdir().unwrap();
    let warned = run_with("batch - --out", &[text(folder.path())], "...\n...\n").err;
    assert!(warned.contains("the map has no tarstuff"), "{warned}");
}
