//! Finding a win in a whole room, shortening it, and saying why there is none.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{STRIP, fields, hard_room, run, run_with, text, with_enough_time};

/// The orb in the north opens the way to the queen, and the trapdoors open the way to the stairs.
const ERRANDS: &str = "\
model: turns
goal: win
starts: 1,5 N
exits:
monsters: queen 17,2; roach 14,8; brain 18,9
orbs: 8,1 open 11,5
map:
####################
#.......O..#.......#
#..####....#.......#
#..#tt#....#..###..#
#..#tt.....#..#>#..#
#..........Y..#R#..#
#..TTTT....#.......#
#..TTTT....#.......#
#..TTTT....#.......#
#..........#.......#
####################
";

/// It has a way in on the west, a way out on the east, and stairs.
const HALL: &str = "model: turns\ngoal: win\nstarts: 0,1 E\nmap:\n##>###\n......\n######";

fn first_win(room: &str) -> Value {
    run("solve - --first --threads 1 --json", room).only_line()
}

#[test]
fn the_first_win_runs_every_errand_and_is_the_same_each_time() {
    let won = first_win(ERRANDS);
    assert_eq!(fields(&won, ["status", "limit"]), json!(["feasible", null]));
    assert_eq!(won["first"]["value"], won["value"]);
    let verified = run_with("verify - --json --solution", &[won["solution"].as_str().unwrap()], ERRANDS);
    assert_eq!(verified.only_line()["victory"], true);
    assert_eq!(first_win(ERRANDS)["solution"], won["solution"]);
}

#[test]
fn first_stops_the_other_models_too() {
    for room in [hard_room(), "game: blobs\nblobs: 0,0 9,9 20,3 31,8 40,40 41,40 7,30 8,30".to_owned()] {
        let solved = run("solve - --first --time-limit 1000 --json", room).only_line();
        assert_eq!(fields(&solved, ["status", "limit"]), json!(["feasible", null]));
    }
}

#[test]
fn a_whole_room_keeps_to_a_small_memory_limit() {
    let won = run("solve - --first --threads 2 --memory-limit 8M --json", ERRANDS).only_line();
    assert_eq!(won["status"], "feasible");
    assert!((1..=8 << 20).contains(&won["stats"]["peak_bytes"].as_u64().unwrap()), "{won}");
}

#[test]
fn given_keys_are_improved_on_and_the_gain_is_told() {
    let words = "solve - --leave-by E --solution 5565646666w6";
    assert_eq!(
        run(&format!("{words} --json"), HALL).only_line()["given"],
        json!({"value": 12, "improved_by": 6})
    );
    let told = run(words, HALL).out;
    assert!(told.contains("The given solution wins in 12 turns. This one takes 6 fewer."), "{told}");
    let refused = run("solve - --solution 1,0", STRIP);
    assert!(refused.code == 2 && refused.err.contains("give keys"), "{}", refused.err);
}

#[test]
fn a_holds_demo_is_picked_by_its_room_or_its_number() {
    for name in ["Entrance demo", "demo 1"] {
        let solved = run_with("solve data/holds/tar-and-mud.hold --first --json --room", &[name], "");
        assert_eq!(solved.lines()[0]["given"]["value"], 49);
        assert_eq!(solved.lines()[0]["source"], "data/holds/tar-and-mud.hold:demo 1");
    }
    let missing = run_with("solve data/holds/tar-and-mud.hold --room", &["demo 9"], "");
    assert!(missing.code == 2 && missing.err.contains("no room or demo is called that"), "{}", missing.err);
}

#[test]
fn the_player_leaves_by_the_way_that_is_asked_for() {
    let moves = |flags: &str| run(&format!("solve - --json {flags}"), HALL).only_line()["value"].clone();
    let ways =
        ["", "--leave-by E", "--leave-by 5,1", "--leave-by stairs", "--leave-by other", "--leave-by W"];
    assert_eq!(json!(ways.map(moves)), json!([1, 6, 6, 2, 2, 1]));
    // Each way in has its own others.
    assert_eq!(moves("--leave-by other --start 0,1 --start 5,1 --facing E"), 2);

    let wrong = run("verify - --leave-by E --solution 4", HALL);
    assert!(wrong.code == 1 && wrong.out.contains("a way out that was not asked for"), "{}", wrong.out);
    assert!(run("export - --leave-by other", HALL).out.contains("leave-by: other"));
    for (flags, cause) in
        [("--leave-by 3,2", "names no way out"), ("--leave-by E --goal conquer", "only the goal win")]
    {
        let refused = run(&format!("solve - {flags}"), HALL);
        assert!(refused.code == 2 && refused.err.contains(cause), "{}", refused.err);
    }
    let alcove =
        run("solve - --leave-by other --json", "model: turns\nstarts: 0,1 E\n###\n..#\n###").only_line();
    assert!(alcove["reason"].as_str().unwrap().contains("no way out but the way in"), "{alcove}");
}

#[test]
fn a_forbidden_square_is_neither_cut_nor_used() {
    let room = "model: turns\ngoal: win\nstarts: 1,1 W\nexits:\norbs: 0,0 open 2,1\nmap:\nO.###\n..Y.>\n#.#.#\n#.#.#\n#...#";
    let moves = |flags: &str| run(&format!("solve - --json {flags}"), room).only_line()["value"].clone();
    assert_eq!([moves(""), moves("--forbid 0,0")], [4, 6]);
    let verified = run("verify - --forbid 0,0 --solution w666 --json", room).only_line();
    assert_eq!(fields(&verified, ["legal", "failed_step"]), json!([false, 1]));
    assert!(run("solve - --forbid 1,1", room).err.contains("at 1,1 to forbid"));
}

#[test]
fn a_room_whose_door_never_opens_is_impossible_without_a_search() {
    for (from, to, reason) in [
        (
            "8,1 open",
            "8,1 close",
            "no sword can ever reach the roach queen at 17,2, and the yellow door at 11,5 stays shut",
        ),
        ("#R#", "#L#", "can never get to a way out, and the blue gate at 15,5 stays shut"),
        ("#tt..", "#tt#.", ""),
    ] {
        let solved = first_win(&ERRANDS.replace(from, to));
        assert_eq!(solved["status"] == "impossible", !reason.is_empty(), "{solved}");
        assert!(solved["reason"].as_str().unwrap().contains(reason), "{solved}");
    }
}

/// The bomb keeps this from being proven, but nothing can set it off.
fn walled_in() -> String {
    let shut = ERRANDS.replace("goal: win", "goal: conquer").replace("8,1 open", "8,1 close");
    shut.replace("#.......O..#.......#", "#.......O..#......*#")
}

#[test]
fn without_a_win_it_says_how_far_it_got() {
    let within =
        |seconds: f64, flags: &str| run(&format!("solve - --time-limit {seconds} {flags}"), walled_in());
    let furthest = with_enough_time(0.5, |seconds| {
        let furthest = within(seconds, "--json").only_line()["furthest"].clone();
        let told = furthest["text"].as_str()?;
        told.contains("no way was found to the roach queen behind the yellow door at 11,5")
            .then_some(furthest)
    });
    let verified = run_with("verify - --json --solution", &[furthest["keys"].as_str().unwrap()], walled_in());
    assert_eq!(verified.only_line()["legal"], true);
    let drawn = with_enough_time(0.5, |seconds| {
        Some(within(seconds, "").out).filter(|drawn| drawn.contains("In the furthest attempt"))
    });
    assert!(drawn.contains("After turn"), "{drawn}");
}

#[test]
fn a_batch_goes_on_from_the_win_in_its_checkpoint() {
    let folder = tempdir().unwrap();
    let batch = |flags: &str| {
        run_with(&format!("batch - --threads 1 --json {flags} --out"), &[text(folder.path())], ERRANDS)
            .only_line()
    };
    let first = batch("--first");
    assert_eq!(fs::read_dir(folder.path().join("checkpoints")).unwrap().count(), 1);
    assert_eq!(batch("--first"), first);
    let later = with_enough_time(0.3, |seconds| {
        let later = batch(&format!("--time-limit 20 --total-time {seconds}"));
        (later["seconds"].as_f64() > first["seconds"].as_f64()).then_some(later)
    });
    assert!(later["value"].as_u64().unwrap() <= first["value"].as_u64().unwrap(), "{later}");
}
