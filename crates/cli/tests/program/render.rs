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
    assert!(impossible.out.contains("mark-ring") && impossible.out.contains("out of balance"));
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
fn a_png_is_one_picture_and_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("strip.PNG");
    assert_eq!(run_with("render - --out", &[text(&file)], format!("{STRIP}---\n{STRIP}")).code, 2);
    assert!(!file.exists());
    assert_eq!(run_with("render - --out", &[text(&file)], STRIP).code, 0);
    assert!(fs::read(file).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn keys_choose_the_turn_model() {
    let drawn = run("render - --solution 55", "@..\n...\nTTT\nTTT");
    assert!(drawn.out.contains("ends after 2 turns"), "{}", drawn.err);
}

/// The first picture of a room in the terminal, without its rulers, and the whole page.
fn in_terminal(room: &str, rows: usize) -> (Vec<String>, String) {
    let page = run("verify - --solution 5", room).out;
    let lines = page.lines().skip_while(|line| !line.starts_with("On entering")).skip(2).take(rows);
    let width = room.lines().last().unwrap().len();
    (lines.map(|line| line.chars().skip(3).take(2 * width).collect()).collect(), page)
}

#[test]
fn the_terminal_joins_serpents_and_turns_eyes() {
    let room =
        "starts: 0,0 S\nmonsters: serpent 2,0 3,0 3,1 2,1 2,2; evil eye 4,2 SE\nmap:\n.#...\n.#...\n.#...";
    let (rows, page) = in_terminal(room, 3);
    assert_eq!(rows, [" @##Se═╗ .", " │## ╔═╝ .", " .## ╨ .E↘"], "{page}");
}

#[test]
fn what_lies_underneath_is_drawn_or_told() {
    let room = "model: turns\nstarts: 0,0 E\narrows: 1,0 NE\nmirrors: 2,0\nmap:\not~";
    let (rows, page) = in_terminal(room, 1);
    assert_eq!(rows, [" @t↗[]"], "{page}");
    assert!(page.contains("f fuse hidden at 2,0") && !page.contains("sword"), "{page}");

    let svg = run("render -", room).out;
    assert!(
        svg.contains("url(#ts-fuse)") && svg.contains("url(#ts-arrow)") && !svg.contains("sword"),
        "{svg}"
    );
}

#[test]
fn a_trail_breaks_at_tunnels_and_switches() {
    let room = "starts: 0,0 N\ntunnels: 1,0 E 4,0 N\npotions: 5,0 clone\nmap:\n..##...\n.......\n.......";
    let svg = run("render - --solution 666[1,2]6{5,0}6", room).out;
    let trails: Vec<&str> = svg.split("points=\"").skip(1).filter_map(|it| it.split('"').next()).collect();
    assert_eq!(trails, ["5,5 15,5 ", "45,5 55,5 ", "15,25 25,25 ", "55,5 65,5 "], "{svg}");
    assert!(svg.contains("a double is placed"));
}

#[test]
fn a_holds_room_is_drawn_as_in_the_game_above_its_cuts() {
    let drawn = run("render data/faults/v160-diagonal-door.hold --solve", "").out;
    let (in_game, in_cuts) = drawn.split_once("Above is the room in the game").expect(&drawn);
    assert!(in_game.contains("url(#ts-yellow-closed)") && !in_cuts.contains("url(#ts-yellow-closed)"));
    assert_eq!(drawn.matches(r#"id="ts-floor""#).count(), 1);
}
