//! `tarstuff render`

use std::fs;

use super::{EVEN_SQUARE, STRIP, root, run, run_with, text};

#[test]
fn it_draws_a_room_a_solution_or_a_proof() {
    let room = run("render -", format!("name: <b>&\n{STRIP}"));
    assert_eq!((room.code, room.out.contains("<title>&lt;b&gt;&amp;</title>")), (0, true), "{}", room.out);
    assert!(!room.out.contains("numbers"));

    let solved = run("render - --solve", STRIP);
    assert!(solved.out.contains("numbers") && solved.out.contains("clears the room in 1 cut"));
    assert!(run("render - --proof", STRIP).out.contains("Why: it takes one cut"));

    let impossible = run("render - --solve", EVEN_SQUARE);
    assert!(impossible.out.contains("mark-ring") && impossible.out.contains("one corner must stay"));
    assert_eq!(impossible.code, 0);
}

#[test]
fn a_wrong_solution_is_drawn_and_reported() {
    let wrong = run("render - --solution 0,0", STRIP);
    assert_eq!(wrong.code, 1);
    assert!(wrong.out.contains("illegal at step 1") && wrong.err.contains("illegal at step 1"));
    assert_eq!(run("render - --intended", format!("solution: 1,0\n{STRIP}")).code, 0);
    assert_eq!(run("render - --intended", STRIP).code, 2);
}

#[test]
fn only_a_valid_certificate_is_drawn() {
    let file = "data/certificates/wrong-value.cert.json";
    let (drawn, json) = (run(&format!("render {file}"), ""), fs::read_to_string(root().join(file)).unwrap());
    assert!(drawn.out.contains("mark-ring"));
    assert_eq!(run("render -", &json).out, drawn.out);

    let forged = run("render -", json.replace("impossible", "optimal"));
    assert_eq!((forged.code, forged.out.as_str()), (1, ""));
}

#[test]
fn several_puzzles_need_a_folder() {
    let two = format!("name: ../up\n{STRIP}---\nname: ../up\n{STRIP}");
    let refused = run("render -", &two);
    assert_eq!((refused.code, refused.out.as_str()), (2, ""));
    assert!(refused.err.contains("give --out a folder"));

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_with("render - --out", &[text(folder.path())], &two).out.lines().count(), 2);
    let file = folder.path().join("one.svg");
    assert_eq!(run_with("render - --out", &[text(&file)], STRIP).code, 0);
    assert!(fs::read_to_string(file).unwrap().starts_with("<svg"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn keys_choose_the_turn_model() {
    let drawn = run("render - --solution 55", "@..\n...\nTTT\nTTT");
    assert!(drawn.out.contains("ends after 2 turns"), "{}", drawn.err);
}
