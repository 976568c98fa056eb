//! `solve --certificates` and `check`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{EVEN_SQUARE, STRIP, run, run_with, text};

/// Solves, and returns the certificates' paths.
fn certify(folder: &Path, words: &str, stdin: &str) -> Vec<PathBuf> {
    let solved = run_with(&format!("solve {words} --json --certificates"), &[text(folder)], stdin);
    solved.lines().iter().map(|line| line["certificate"].as_str().expect(&solved.err).into()).collect()
}

#[test]
fn every_result_has_a_certificate_that_checks() {
    let folder = tempdir().unwrap();
    let nested = folder.path().join("new/folder");
    let paths = certify(&nested, "data/rooms/small.room data/holds/tar-and-mud.hold", "");
    let checked = run_with("check --json", &[text(&nested)], "");
    assert_eq!((checked.column("valid"), checked.code), (json!(vec![true; 6]), 0));
    assert_eq!(fs::read_dir(&nested).unwrap().count(), paths.len(), "no draft is left behind");
}

#[test]
fn names_are_safe_and_never_collide() {
    let folder = tempdir().unwrap();
    let long = "é".repeat(300) + &"a".repeat(300);
    let names = ["Same", "same", "same", "../../up", "/etc/x", "", "", &long];
    let puzzles = names.map(|name| format!("name: {name}\n{STRIP}")).join("---\n");
    let first = certify(folder.path(), "-", &puzzles);
    assert!(first.iter().all(|path| path.parent() == Some(folder.path())));
    assert_eq!(certify(folder.path(), "-", &puzzles), first, "a second run renews the same files");

    certify(folder.path(), "-", &format!("name: same\n{EVEN_SQUARE}"));
    certify(folder.path(), "- --goal least-left", &format!("name: same\n{STRIP}"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), names.len() + 2);
}

#[test]
fn a_certificate_that_cannot_be_written_is_an_error() {
    let folder = tempdir().unwrap();
    let path = certify(folder.path(), "-", STRIP).remove(0);
    assert_eq!(run_with("solve - --certificates", &[text(&path)], STRIP).code, 2, "a file is no folder");

    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    let blocked = run_with("solve - --json --certificates", &[text(folder.path())], STRIP);
    assert_eq!((blocked.column("value"), blocked.column("certificate")), (json!([1]), json!([null])));
    assert!(blocked.code == 2 && blocked.err.contains("cannot write the certificate"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "no draft is left behind");
}

#[test]
fn a_forged_or_damaged_certificate_is_not_valid() {
    let folder = tempdir().unwrap();
    let honest = fs::read_to_string(&certify(folder.path(), "-", EVEN_SQUARE)[0]).unwrap();
    let mut forged: Value = serde_json::from_str(&honest).unwrap();
    forged["puzzle"] = json!("TTTTT\n".repeat(4));
    assert_eq!(run("check -", &honest).code, 0);
    for wrong in [&forged.to_string(), &honest[..honest.len() / 2], ""] {
        let checked = run("check - --json", wrong);
        assert_eq!((checked.column("valid"), checked.code), (json!([false]), 1));
    }
    let missing = run("check nowhere.cert.json - --json", &honest);
    assert_eq!((missing.column("valid"), missing.code), (json!([false, true]), 2));
}

#[test]
fn a_certificate_must_be_about_one_of_the_given_puzzles() {
    let folder = tempdir().unwrap();
    let strip = certify(folder.path(), "-", STRIP).remove(0);
    let against = |puzzles: &str| run_with("check --puzzle -", &[text(&strip)], puzzles);
    assert_eq!(against(&format!("{EVEN_SQUARE}---\nname: renamed\n{STRIP}")).code, 0);
    assert_eq!(against("TQ").code, 2);
    let edited = against("TTT.\nTTT.");
    assert!(edited.code == 1 && edited.out.contains("about no puzzle in -"), "{}", edited.out);

    let hold = "data/holds/tar-and-mud.hold";
    let room = certify(folder.path(), &format!("{hold} --room 1E --goal least-left"), "").remove(0);
    let check = |flags: &str| run_with(&format!("check {flags}"), &[text(&room)], "").code;
    assert_eq!(check(&format!("--puzzle {hold} --goal least-left")), 0);
    assert_eq!(check(&format!("--puzzle {hold}")), 1);
    assert_eq!(check("--goal least-left"), 2);
}

#[test]
fn a_mark_leaves_the_wall_under_it_in_view() {
    let room = "map:\nTT\nTT\nfloor:\n#.\n._\n";
    assert_eq!(run("render - --proof", room).out.matches(r#"class="underneath""#).count(), 2);
    let explained = run("solve - --explain", room).out;
    assert!(explained.contains("  0#= =\n  1 =_=\n"), "{explained}");
}

#[test]
fn an_explanation_says_first_that_a_mother_may_make_it_void() {
    let folder = tempdir().unwrap();
    let hold = folder.path().join("nest.hold");
    let nest = "model: turns\nstarts: 0,0 S\nmonsters: tar mother 2,1; tar mother 3,1\n.....\n..TT.\n..TT.\n";
    assert_eq!(run_with("export - --out", &[text(&hold)], nest).code, 0);
    let solved = run_with("solve --json --certificates", &[text(folder.path()), text(&hold)], "").only_line();
    assert_eq!(solved["status"], "impossible");
    let told = run_with("check --explain --json", &[text(folder.path())], "").only_line();
    assert_eq!(told["explanation"][1], "The proof may not hold in the game, which also has tar mothers.");
}

#[test]
fn a_solution_is_not_told_what_impossible_would_mean() {
    let solved = run("solve data/holds/mimic-and-bomb.hold --room entrance", "").out;
    assert!(solved.contains("Optimal:") && !solved.to_lowercase().contains("impossible"), "{solved}");
}

#[test]
fn an_explanation_marks_corners_between_the_squares() {
    let folder = tempdir().unwrap();
    let path = certify(folder.path(), "-", EVEN_SQUARE).remove(0);
    let explained = run_with("check --explain", &[text(&path)], "").out;
    let rows: Vec<&str> = explained.lines().skip_while(|&line| line != "  0 T T T T").collect();
    let columns =
        |row: &str| row.char_indices().filter(|(_, c)| *c != ' ').map(|(i, _)| i).collect::<Vec<_>>();
    assert_eq!((columns(rows[1]), rows[2]), (vec![5, 7, 9], "  1 T T T T"), "{explained}");
    assert!(run_with("check --explain --json", &[text(&path)], "").only_line()["explanation"][1].is_string());
}
