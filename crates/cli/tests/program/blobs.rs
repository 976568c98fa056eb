//! Blobs through every command.

use serde_json::{Value, json};

use crate::{root, run, run_with, text};

const KNIGHT: &str = "name: knight\ngame: blobs\n...\n..O\nO..\n";

#[test]
fn the_small_puzzles_of_the_suite_are_decided_and_certified() {
    let read = |ending| std::fs::read_to_string(root().join(format!("data/suites/blobs.{ending}"))).unwrap();
    let (rooms, known, folder) = (read("room"), read("known.jsonl"), tempfile::tempdir().unwrap());
    let small: Vec<_> = rooms.split("---\n").filter(|room| room.contains("-small")).collect();
    let known = known
        .lines()
        .filter(|line| line.contains("-small"))
        .map(|it| serde_json::from_str::<Value>(it).unwrap());

    let solved = run_with("solve - --json --certificates", &[text(folder.path())], small.join("---\n"));
    assert_eq!(solved.code, 0, "{}", solved.err);
    assert_eq!(solved.column("value"), known.map(|known| known["value"].clone()).collect::<Value>());
    let checked = run_with("check --json --puzzle data/suites/blobs.room", &[text(folder.path())], "");
    assert_eq!(checked.column("valid"), json!(vec![true; small.len()]));
    let elsewhere = run_with("check --puzzle -", &[text(folder.path())], "blobs: 50,50");
    assert!(elsewhere.code == 1 && elsewhere.out.contains("the blobs differ"), "{}", elsewhere.out);
}

#[test]
fn verify_replays_moves() {
    let solution = run("solve - --json", KNIGHT).only_line()["solution"].clone();
    let verify = |solution: &str| {
        let run = run_with("verify - --json --solution", &[solution], KNIGHT);
        let line = run.only_line();
        json!([run.code, line["legal"], line["value"], line["left"], line["failed_step"]])
    };
    assert_eq!(verify(solution.as_str().unwrap()), json!([0, true, 6, 0, null]));
    assert_eq!(verify("poke:0,2"), json!([1, true, null, 5, null]));
    assert_eq!(verify("poke:0,2 poke:0,2"), json!([1, false, null, 5, 2]));
    assert_eq!(run("verify - --json --solution poke:1,0", crate::STRIP).only_line()["legal"], false);
}

#[test]
fn people_get_pictures_and_words() {
    let verified = run("verify - --solution poke:0,2", KNIGHT).out;
    let rows =
        ["The blobs", "Pokes", "Left", "-1  0  1  2", " 2  .  O  .  .", " 2  .  1  .  .", " 2  O  .  O  ."];
    assert!(
        rows.iter().all(|row| verified.contains(row)) && verified.contains("leaves 5 blobs"),
        "{verified}"
    );
    assert!(
        run("solve -", KNIGHT).out.contains("Optimal: the best solution exterminates the blobs in 6 moves")
    );
    assert!(run("solve -", "O.O").out.contains("2 light - 0 dark = 2, which is not a multiple of 5"));
    let explained = run("check --explain data/blobs/impossible.cert.json", "").out;
    assert!(explained.contains("L  a blob on a light square") && explained.contains("can never become 0"));
}

#[test]
fn a_solution_too_long_to_write_is_refused_but_called_solvable() {
    let far = "blobs: -100000000,0 100000000,1";
    let refused = run("solve - --json", far);
    let line = refused.only_line();
    assert_eq!((refused.code, &line["status"], &line["solvable"]), (3, &json!("unknown"), &json!(true)));
    assert!(run("solve -", far).out.contains("2 blobs, spread too far to draw"));
}

#[test]
fn export_writes_the_clean_form() {
    assert_eq!(
        run("export -", "o.\n---\nblobs: (5, -1)").out,
        "game: blobs\ngoal: clear\nmap:\nO.\n---\ngame: blobs\ngoal: clear\nblobs: 5,-1\n"
    );
}
