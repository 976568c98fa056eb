//! `optimal` and `impossible` on small seeded rooms.

use std::time::Duration;

use tarstuff_puzzle::AnyPuzzle;
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_search::{Budget, Method};

use super::naive;
use crate::{Hint, Listener, replay_commands, solve};

const GOALS: [&str; 8] =
    ["clear", "uncover", "reach", "conquer", "win", "most-babies", "least-left", "most-targets"];

fn tiny(seed: u64, most_moves: Option<u32>) -> TurnPuzzle {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let goal = GOALS[seed as usize % GOALS.len()];
    let kind = rng.choice(["T", "T", "M"]).unwrap();
    let [a, b, c, d] = [(); 4].map(|()| char::from(*rng.choice(b"......#_t1%B>~*").unwrap()));
    let rows = format!("{kind}{kind}{kind}{a}\n{kind}{kind}{kind}{b}\n.{c}.{d}\n.@..");
    let monsters = rng.choice(["", "", "roach 3,3", "mimic 3,3 N", "tar mother 0,0"]).unwrap();
    let most_moves = most_moves.or(monsters.contains("mother").then_some(9));
    let limit = most_moves.map(|most| format!("max-turns: {most}\n")).unwrap_or_default();
    let text =
        format!("model: turns\ngoal: {goal}\n{limit}facing: S\ntargets: 1,0\nmonsters: {monsters}\n{rows}");
    let Ok(AnyPuzzle::Turns(puzzle)) = text.parse() else { panic!("{text}") };
    puzzle
}

/// What each method proves, which must be the same.
fn proven_value(puzzle: &TurnPuzzle) -> Option<u32> {
    let values = [Method::Bfs, Method::AStar, Method::Auto].map(|method| proven_by(method, puzzle));
    assert_eq!(values, [values[0]; 3], "{puzzle}");
    values[0]
}

pub(super) fn proven_by(method: Method, puzzle: &TurnPuzzle) -> Option<u32> {
    let budget = Budget::new(Duration::MAX, 1 << 30, Default::default());
    let outcome = solve(puzzle, &Hint::default(), method, &budget, &Listener::DEAF).outcome;
    let value = outcome.solution.map(|route| replay_commands(puzzle, &route.commands).value().unwrap());
    assert_eq!((outcome.limit, outcome.bound), (None, value), "{method:?} on\n{puzzle}");
    value
}

#[test]
fn the_methods_agree_however_long_the_play() {
    let solved =
        (0..64).filter(|&seed| proven_value(&tiny(seed, None)).is_some_and(|value| value > 1)).count();
    assert!(solved > 25, "{solved}");
}

#[test]
fn the_methods_agree_with_a_naive_search() {
    let mut solved = 0;
    let mut impossible = 0;
    for seed in 100..180 {
        let puzzle = tiny(seed, Some(9));
        let value = proven_value(&puzzle);
        assert_eq!(value, naive::best_value(&puzzle), "{puzzle}");
        solved += u32::from(value.is_some_and(|value| value > 1));
        impossible += u32::from(value.is_none());
    }
    assert!(solved > 10 && impossible > 10, "{solved} solved, {impossible} impossible");
}
