//! Each closed form passes true results and fires on false ones.

use tarstuff_proof::{Blob, check_invariants, replay};
use tarstuff_puzzle::{Claim, Solution};

use crate::puzzle;

const FORMULA: &str = "open mud and rectangles of tar";

/// The closed form that objects, or "none".
fn objection(result: Result<(), tarstuff_proof::Mismatch>) -> String {
    let words = result.map_or_else(|mismatch| mismatch.to_string(), |()| "none".to_owned());
    words.trim_start_matches("the result contradicts the closed form for ").to_owned()
}

/// As if faulty rules had said that these cuts turn one room into the other.
fn to_play(before: &str, cuts: &str, after: &str) -> String {
    let (before, solution): (_, Solution) =
        (puzzle(&format!("goal: least-left/{before}")), cuts.parse().unwrap());
    let mut played = replay(&before, &solution);
    played.after = puzzle(after).room().clone();
    let claim = Claim::new(before.goal(), Some((solution, 99)), Some(0), None);
    objection(check_invariants(&before, &claim, Some(&played)))
}

fn to_claim(room: &str, value: Option<u32>, bound: Option<u32>) -> String {
    let puzzle = puzzle(room);
    let claim = Claim::new(puzzle.goal(), value.map(|value| (Solution::default(), value)), bound, None);
    objection(check_invariants(&puzzle, &claim, None))
}

#[test]
fn a_tar_cut_takes_one_corner_of_each_colour() {
    assert_eq!(to_play("TTTTT/TTTTT", "1,0", "..TTT/..TTT"), "none");
    assert_eq!(to_play("TTTTT/TTTTT", "1,0", "...../....."), "tar's parity");
    assert_eq!(to_play("TTTTT/TTTTT", "1,0", "TT.TT/TT.TT"), "none");
    assert_eq!(to_play("TTTTTT/TTTTTT", "1,0", "TTT.TT/TTT.TT"), "none");
    assert_eq!(to_play("TTT/TTT/TTT", "1,0", "TT./TTT/.TT"), "tar's balance");
}

#[test]
fn a_mud_cut_takes_one_corner() {
    assert_eq!(to_play("MMM.MM/MMM.MM", "0,0 4,0", ".MM.../.MM..."), "none");
    assert_eq!(to_play("MMM.MM/MMM.MM", "0,0 4,0", "....MM/....MM"), "mud's cuts");
}

#[test]
fn gel_is_cut_on_the_colours_that_it_starts_with() {
    assert_eq!(to_play("GG./GGG/GGG", "1,1", ".../.../..."), "none");
    assert_eq!(to_play("GG./GGG/GGG", "0,1", ".../.../..."), "gel's colours");
}

#[test]
fn open_mud_and_rectangles_of_tar_have_one_best_value() {
    for (room, best) in [
        ("MMM./MMMM/MMMM", 5),
        ("..TTTTT/..TTTTT/..TTTTT/..TTTTT", 6),
        ("MM..../MM.TTT/...TTT/...TTT", 3),
        ("goal: least-left/TTTT.TT/TTTT.TT", 8),
        ("goal: least-left/TTT.TT.MM/TTT.TT.MM/TTT......", 4),
        ("goal: most-babies/TTTT.MM/TTTT.MM/TTTT.../TTTT...", 11),
    ] {
        let (better, worse) =
            if room.contains("babies") { (best + 1, best - 1) } else { (best - 1, best + 1) };
        assert_eq!(to_claim(room, Some(best), Some(best)), "none", "{room}");
        assert_eq!(to_claim(room, Some(worse), Some(better)), "none", "{room}");
        assert_eq!(to_claim(room, Some(better), Some(better)), FORMULA, "{room}");
        assert_eq!(to_claim(room, Some(worse), Some(worse)), FORMULA, "{room}");
        assert_eq!(to_claim(room, None, None), FORMULA, "{room}");
    }
}

#[test]
fn an_even_by_even_rectangle_of_tar_is_never_cleared() {
    assert_eq!(to_claim("TTTT/TTTT", None, None), "none");
    assert_eq!(to_claim("TTTT/TTTT", None, Some(1)), "none");
    assert_eq!(to_claim("TTTT/TTTT", Some(1), Some(1)), FORMULA);
}

#[test]
fn other_rooms_have_no_closed_form() {
    for room in [
        "TTT@/TTT.",
        "GGG/GGG",
        "TT./TTT/TTT",
        "TTT/TTT/TT./TTT/TTT",
        ".TT/TTT/TT.",
        ".TTT/TTTT/TT../TTTT/..TT",
        "..TTT/TTTTT/TTTT./..TT.",
        "swords: 2/TTT/TTT",
        "goal: uncover/targets: 0,0/TTT/TTT",
        "goal: most-babies/TTT/TTT/floor:/_../...",
    ] {
        assert_eq!(to_claim(room, Some(77), Some(77)), "none", "{room}");
    }
}

#[test]
fn each_tar_cut_takes_two_corners() {
    assert_eq!(to_play("TTTTT/TTTTT", "1,0 3,0", "...../....."), "none");
}

#[test]
fn a_blob_is_worth_its_light_corners_less_its_dark_ones() {
    let puzzle = puzzle("TT.TT.TTT/TT.TT.TTT");
    let values: Vec<i64> = Blob::all_in(puzzle.room()).iter().map(Blob::value).collect();
    assert_eq!(values, [1, -1, 0]);
}
