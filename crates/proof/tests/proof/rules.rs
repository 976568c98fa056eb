//! The checker's own rules of the game, and replaying solutions by them.

use tarstuff_proof::{Position, Replay, replay};
use tarstuff_puzzle::{Item, Kind, Room, Square};

use crate::puzzle;

fn play(room: &str, solution: &str) -> Replay {
    replay(&puzzle(room), &solution.parse().unwrap())
}

fn listed(squares: &[Square]) -> String {
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_kind_is_cut_in_its_own_places() {
    let cuttable = |room: &str| listed(&Position::new(puzzle(room).room(), None).cuttable());
    assert_eq!(cuttable("TTT/TTT/TTT"), "1,0 0,1 2,1 1,2");
    assert_eq!(cuttable("MMM/MMM/MMM"), "0,0 2,0 0,2 2,2");
    assert_eq!(cuttable(".GG./GGGG/GGGG/.GG."), "1,1 2,1 1,2 2,2");
    assert_eq!(cuttable("GG.GG/GGGGG/.GGG."), "1,1 3,1");
    assert_eq!(cuttable("GG./GGG/.GG"), "1,1");
    assert_eq!(cuttable(".GG/GGG/GG."), "1,1");
    assert_eq!(cuttable("TTMM/TTMM"), "2,0 3,0 2,1 3,1", "kinds do not join");
}

#[test]
fn an_illegal_step_is_named_with_its_cause() {
    for (room, solution, failure) in [
        ("TTT/TTT/TTT", "1,1", "step 1: 1,1 is in the middle of the tar, where tar cannot be cut"),
        ("TTT/TTT/TTT", "1,0 0,2", "step 2: 0,2 is a corner of the tar, where tar cannot be cut"),
        ("TT./TTT/TTT", "1,1", "step 1: 1,1 is an inside corner of the tar, where tar cannot be cut"),
        ("MM./MMM/.MM", "1,1", "step 1: 1,1 is a neck of the mud, where mud cannot be cut"),
        ("GGG/GGG", "1,0", "step 1: 1,0 is an edge of the gel, where gel cannot be cut"),
        ("TTT/TTT", "2147483647,-2147483648", "step 1: there is no tarstuff at 2147483647,-2147483648"),
        ("TTT/TTT/.@.", "1,0", "step 1: 1,0 is out of reach"),
        ("TTT/TTT/_#_/.@.", "1,1", "step 1: 1,1 is out of reach"),
        ("TTT/TTT/***/.@.", "1,1", "step 1: 1,1 is out of reach"),
        ("TTT/TTT", "1,0+1,1", "step 1: it takes more swords than the 1 in the room"),
        ("swords: 2/TTT/TTT", "1,0+1,0", "step 1: 1,0 is stabbed twice"),
        ("swords: 2/TTT/TTT/TTT", "1,0+1,1", "step 1: 1,1 is in the middle"),
        ("TTT*/TTT.", "bomb:3,0 bomb:3,0", "step 2: there is no bomb at 3,0"),
        ("TTT1/TTT.", "switch:tar-mud switch:tar-gel", "step 2: no tar-gel switcher is in reach"),
        ("@TTT1/.TTT.", "switch:tar-mud", "step 1: no tar-mud switcher is in reach"),
        ("TTT*/TTT.", "1,0+bomb:3,0", "step 1: a blast is a step by itself"),
        ("TTT1/TTT.", "switch:tar-mud+0,0", "step 1: a blast is a step by itself"),
        (
            "swords: 2/TTT1/TTT.",
            "1,0+switch:tar-mud+switch:tar-mud+1,1",
            "step 1: a blast is a step by itself",
        ),
    ] {
        let played = play(room, solution);
        assert_eq!(played.value, None);
        let found = played.failure.unwrap().to_string();
        assert!(found.starts_with(failure), "{found}");
    }
}

#[test]
fn an_illegal_solution_has_no_value_even_if_the_goal_is_met() {
    assert_eq!(play("TTT/TTT", "1,0 1,0").value, None);
}

#[test]
fn an_illegal_step_leaves_the_kinds_as_they_were() {
    let played = play("swords: 2/TTT1/TTT.", "1,0+switch:tar-mud+1,1");
    assert_eq!((played.cuts, played.after.kind(Square::new(0, 0))), (0, Some(Kind::Tar)));
}

#[test]
fn a_mimic_stabs_and_switches_where_the_player_cannot_walk() {
    let room = "stabs: anywhere/goal: reach/@#TT1/x#TT.";
    assert_eq!(play(room, "switch:tar-mud 2,0").value, Some(1));
    assert_eq!(play(&format!("targets: 2,0/{room}"), "switch:tar-mud 2,0").value, None);
}

#[test]
fn a_blast_opens_the_way_and_spares_switchers() {
    let played = play("goal: reach/@*1TTT.x/.#.TTT..", "bomb:1,0 switch:tar-mud");
    assert_eq!((played.value, listed(&played.babies)), (Some(0), "5,0 5,1".to_owned()));
}

#[test]
fn only_mud_can_be_cut_where_it_is_unstable() {
    for (kind, cuttable) in [(Kind::Tar, 0), (Kind::Mud, 1), (Kind::Gel, 0)] {
        let mut room = Room::new(1, 1).unwrap();
        room[Square::new(0, 0)].item = Some(Item::Tarstuff(kind));
        assert_eq!(Position::new(&room, None).cuttable().len(), cuttable, "{kind}");
    }
}

#[test]
fn loose_squares_become_babies_except_over_pits() {
    let played = play("TTT/TTT/floor:/_.#/...", "1,0");
    assert_eq!((listed(&played.babies), played.after.tarstuff().count()), ("2,0 0,1 1,1 2,1".to_owned(), 0));
    assert_eq!(listed(&play("TTT/TTT/TTT", "1,0").babies), "0,0 2,0");
}

#[test]
fn each_goal_has_its_value() {
    let value =
        |goal, solution| play(&format!("goal: {goal}/targets: 0,0 0,1 3,0/TTT@/TTT./TTT."), solution).value;
    for (goal, after_one, after_two) in [
        ("clear", None, Some(2)),
        ("uncover", None, Some(2)),
        ("reach", None, Some(2)),
        ("most-babies", Some(2), Some(7)),
        ("least-left", Some(6), Some(0)),
        ("most-targets", Some(1), Some(3)),
    ] {
        assert_eq!((value(goal, "2,1"), value(goal, "2,1 1,1")), (after_one, after_two), "{goal}");
    }
}

#[test]
fn freed_floor_is_walked_only_where_it_joins_the_player() {
    let room = "goal: reach/targets: 0,0/TTT/TTT/.@./floor:/.../";
    assert_eq!(play(&format!("{room}#.#/..."), "1,1").value, Some(1));
    let cut_off = play(&format!("{room}#_#/..."), "1,1");
    assert_eq!((cut_off.failure, cut_off.value), (None, None));
}

#[test]
fn a_solution_is_played_from_the_entrance_that_suits_it() {
    let room = "goal: least-left/starts: 0,0 0,2 4,0/.TTT./.TTT./.TTT.";
    let start = |solution| play(room, solution).start.unwrap().to_string();
    assert_eq!([start(""), start("1,1"), start("3,1"), start("3,1 9,9")], ["0,0", "0,0", "4,0", "4,0"]);
    assert_eq!(play("goal: reach/starts: 0,0 2,0/.#.x", "").start, Some(Square::new(2, 0)));
    assert_eq!(play("goal: reach/starts: 1,0 3,0/x.#.x", "").value, None, "the player comes in only once");
}

#[test]
fn one_switch_may_come_between_two_stabs() {
    let is_legal = |solution| play("swords: 2/TTT1/TTT.", solution).failure.is_none();
    assert!(is_legal("1,0+switch:tar-mud+0,1"));
    assert!(!is_legal("1,0+0,1") && !is_legal("1,0+switch:tar-mud+switch:tar-mud+1,1"));
}
