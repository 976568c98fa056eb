//! The turn model: `replay`, `solve`, `verify`, `keys` and demos.

use std::fs;

use serde_json::{Value, json};

use crate::{fields, root, run, run_with, unzipped};

fn json_lines(path: &str) -> Vec<Value> {
    fs::read_to_string(root().join(path))
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn replay_agrees_with_the_game_turn_for_turn_also_by_way_of_room_text() {
    let families = fs::read_dir(root().join("data/play")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut turns = 0;
    for path in families.map(|name| format!("data/play/{}", name.display())) {
        let (recorded, direct) = (json_lines(&path), run(&format!("replay {path}"), "").lines());
        assert_eq!(direct, run("replay -", run(&format!("export {path}"), "").out).lines(), "{path}");
        assert_eq!(recorded.len(), direct.len());
        for (game, ours) in recorded.iter().zip(&direct) {
            assert_eq!(fields(ours, ["id", "start", "turns"]), fields(game, ["id", "start", "turns"]));
            turns += game["turns"].as_array().unwrap().len();
        }
    }
    assert!(turns > 4000, "{turns}");
}

#[test]
fn the_fewest_turns_are_the_known_ones() {
    let known = json_lines("data/suites/turns.known.jsonl");
    for algorithm in ["auto", "bfs"] {
        let solved =
            run(&format!("solve data/suites/turns.jsonl --model turns --json --algorithm {algorithm}"), "")
                .lines();
        let answers = |lines: &[Value]| {
            lines.iter().map(|line| fields(line, ["name", "status", "value"])).collect::<Vec<_>>()
        };
        assert_eq!(answers(&solved), answers(&known));
        assert!(solved.iter().all(|line| line["reason"].as_str().unwrap().contains("no certificates")));
    }
}

fn fatal_gel() -> String {
    json_lines("data/play/article.jsonl")
        .into_iter()
        .find(|room| room["id"] == "article-gel-fatal-1")
        .unwrap()
        .to_string()
}

#[test]
fn every_cut_in_the_articles_gel_is_fatal() {
    let solved = run("solve - --goal most-babies --json", fatal_gel()).only_line();
    assert_eq!(fields(&solved, ["status", "value"]), json!(["optimal", 0]));
    let keyed = run("keys - --goal conquer --solution 5,3 --json", fatal_gel());
    assert_eq!((keyed.fields(["playable", "failed_cut"]), keyed.code), (json!([false, 1]), 1));
    assert!(keyed.out.contains("made cut 1 (5,3) died"), "{}", keyed.out);
}

const STRIP: &str = "facing: S\n.TTT.\n.TTT.\n.....\n..@..";

#[test]
fn verify_tells_how_keys_end() {
    let end = |keys| {
        let verified = run_with(
            "verify - --json --goal conquer --solution",
            &[keys],
            "facing: W\nmonsters: roach 0,0\n...@",
        );
        (verified.fields(["legal", "value", "failed_step", "killed_by"]), verified.code)
    };
    assert_eq!(end("54"), (json!([true, 2, null, null]), 0));
    assert_eq!(end("5"), (json!([true, null, null, null]), 1));
    assert_eq!(end("w5555"), (json!([false, null, 3, "a roach"]), 1));
    assert!(
        run("verify - --solution wwww85", STRIP)
            .out
            .contains("Lost: the player dies on turn 6 to a tar baby.")
    );
}

#[test]
fn a_cut_solution_becomes_keys_that_verify() {
    let room = "facing: S\n.....\n.MM..\n.MM..\n.....\n..@..";
    let keyed = run("keys - --json --solution 1,1", room).only_line();
    let verified =
        run_with("verify - --json --solution", &[keyed["solution"].as_str().unwrap()], room).only_line();
    assert_eq!(fields(&verified, ["meets_goal", "cuts", "left"]), json!([true, 1, 0]));
    assert!(run("keys - --solution 0,0", room).out.contains("illegal at step 1"));
}

#[test]
fn a_limit_is_not_blamed_on_a_cut() {
    let stopped = run("keys data/rooms/cavern.room --memory-limit 20K --json", "");
    assert_eq!(
        (stopped.fields(["playable", "failed_cut", "limit"]), stopped.code),
        (json!([null, null, "memory"]), 3)
    );
    assert!(
        run("verify - --max-turns 2 --goal conquer --solution 5555", "@.")
            .out
            .contains("takes 4 turns, and the most is 2")
    );
}

#[test]
fn a_demos_own_keys_are_the_solution_to_beat() {
    let solved = run("solve data/holds/tar-and-mud.demo --memory-limit 1K --json", "").only_line();
    assert_eq!(fields(&solved, ["status", "value"]), json!(["feasible", 49]));
}

#[test]
fn a_mother_needs_a_limit_for_most_babies() {
    let room = "goal: most-babies\nmonsters: tar mother 0,0\nfacing: S\nTT.\nTT.\n..@";
    assert!(run("solve -", room).err.contains("line 1: a mother gives babies without end"));
    let short = run("solve - --json --max-turns 2", room);
    assert_eq!((short.column("status"), short.code), (json!(["impossible"]), 0));
}

#[test]
fn the_games_demos_are_victories() {
    let verified = run(
        "verify data/holds/tar-and-mud.hold data/holds/gel-and-switcher.hold data/holds/mimic-and-bomb.hold data/holds/tar-and-mud.demo --json",
        "",
    );
    assert_eq!((verified.column("value"), verified.code), (json!([49, 21, 47, 16, 43, 36, 49]), 0));
    assert_eq!(verified.column("victory"), json!([true; 7].to_vec()));
    let elsewhere = run("verify data/holds/tar-and-mud.demo --hold data/holds/mimic-and-bomb.hold", "");
    assert!(
        elsewhere.code == 2 && elsewhere.err.contains("its room is not in the hold"),
        "{}",
        elsewhere.err
    );
}

/// Each record's name and its attributes' names, in order, and the checksum.
fn outline(demo: &std::path::Path) -> (String, String) {
    let xml = unzipped(demo);
    (
        xml.replace('\r', "").split('\'').step_by(2).collect(),
        xml.split("Checksum='").nth(1).unwrap().split('\'').next().unwrap().to_owned(),
    )
}

#[test]
fn a_written_demo_is_a_victory_in_the_games_own_form() {
    let folder = tempfile::tempdir().unwrap();
    let hold = "data/holds/mimic-and-bomb.hold";
    for goal in ["win", "clear"] {
        let words =
            format!("solve {hold} --room entrance --start 0,15 --facing E --goal {goal} --json --demos");
        let solved = run_with(&words, &[folder.path().to_str().unwrap()], "").only_line();
        let demo = solved["demo"].as_str().unwrap();
        let exported = run_with("export --hold", &[hold, demo], "").out;
        assert!(
            exported.contains(&format!("\nsolution: {}", solved["solution"].as_str().unwrap())),
            "{exported}"
        );
        assert_eq!(run_with("verify --json --hold", &[hold, demo], "").only_line()["victory"], true);
        let (ours, games) = (outline(demo.as_ref()), outline(&root().join("data/holds/tar-and-mud.demo")));
        assert_eq!(ours.0, games.0);
        if goal == "win" {
            // 40 turns that end at 37,15, facing east.
            assert_eq!(
                (&solved["value"], ours.1),
                (&json!(40), ((40 << 20) + (5 << 8) + 16 * 15 + 37).to_string())
            );
        }
    }
}

#[test]
fn bad_rooms_are_named_with_their_cause() {
    for (room, cause) in [
        ("model: turns\n...", "line 1: the turn model needs a player"),
        ("monsters: unicorn 0,0\n.@", "line 1: \"unicorn\" is not a monster of the turn model"),
        ("monsters: roach 0,0 roach 1,0\n..@", "put a ; between two"),
        ("monsters: roach 0,0; roach 0,0\n.@", "two stand on 0,0"),
        ("orbs: 0,0 toggle 2,0\n.@Y", "there is no orb at 0,0"),
        ("orbs: 0,0 toggle 1,0\nO@Y", "there is no yellow door at 1,0"),
        (
            r#"{"map": ["O."], "player": [1, 0, "N"], "orbs": [{"at": [0, 0], "links": [[1, 0, "open"]]}]}"#,
            "there is no yellow door at 1,0",
        ),
        (r#"{"map": ["."], "player": [0, 0, "N"], "max-turns": 3}"#, "is it \"max_turns\"?"),
        ("arrows: 9,9 N\n.@", "9,9 is outside the room"),
        ("swords: 2\nfacing: N\n.@", "mimics in place of a number of swords"),
        (r#"{"map": ["..", "."], "player": [0, 0, "N"]}"#, "the map must have 2 rows of 2 squares"),
        (r#"{"map": ["."], "player": [0, 2147483647, "N"]}"#, "is outside the room"),
        (r#"{"map": ["."], "player": [0, 0, "N"], "commands": "6x"}"#, "not a string of keys"),
    ] {
        let refused = run("solve -", room);
        assert!(refused.code == 2 && refused.err.contains(cause), "{room}: {}", refused.err);
    }
}
