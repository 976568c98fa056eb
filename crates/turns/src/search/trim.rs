//! Shortens a solution by leaving out keys that it can do without.

use tarstuff_puzzle::turns::Key;
use tarstuff_search::Budget;

use super::Problem;
use super::beam::Found;
use crate::rules::{State, Turn};

/// The most keys in a row that are replaced by one, or by none.
const LONGEST: usize = 8;

pub(super) fn trim(problem: &Problem, mut best: Found, budget: &Budget) -> Found {
    let mut before = Turn::resume(&problem.stage, problem.roots[best.root].clone());
    let mut at = 0;
    while at < best.keys.len() && budget.exceeded().is_none() {
        let stand_ins = |dropped| {
            [None]
                .into_iter()
                .chain(Key::ALL.map(Some).into_iter().filter(move |_| dropped > 1))
                .map(move |key| (dropped, key))
        };
        let better =
            (1..=LONGEST.min(best.keys.len() - at)).flat_map(stand_ins).find_map(|(dropped, key)| {
                let rest: Vec<Key> =
                    key.into_iter().chain(best.keys[at + dropped..].iter().copied()).collect();
                let cost = cost_after(problem, &before.state, &rest)?;
                Some(Found { root: best.root, keys: [&best.keys[..at], &rest].concat(), cost })
                    .filter(|found| found.beats(&best))
            });
        if let Some(better) = better {
            best = better;
        } else {
            before.play(best.keys[at]);
            at += 1;
        }
    }
    best
}

/// These keys as a solution, if they are one from some start.
pub(super) fn found_by(problem: &Problem, keys: Vec<Key>) -> Option<Found> {
    let (root, cost) = problem
        .roots
        .iter()
        .enumerate()
        .find_map(|(root, state)| Some((root, cost_after(problem, state, &keys)?)))?;
    Some(Found { root, keys, cost })
}

fn cost_after(problem: &Problem, state: &State, keys: &[Key]) -> Option<u32> {
    let mut turn = Turn::resume(&problem.stage, state.clone());
    for &key in keys {
        turn.state.ending.is_none().then(|| turn.play(key))?;
    }
    problem.aim.cost(&turn.state)
}
