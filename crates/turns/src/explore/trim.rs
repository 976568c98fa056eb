//! Shortens a solution by leaving out commands that it can do without.

use tarstuff_puzzle::turns::Key;
use tarstuff_search::Budget;

use crate::problem::{Found, Problem};
use crate::rules::{Input, State, Turn};

/// The most commands in a row that are replaced by one key, or by none.
const LONGEST: usize = 8;

pub(crate) fn trim(problem: &Problem, mut best: Found, budget: &Budget) -> Found {
    let mut before = Turn::resume(&problem.layout, problem.roots[best.root].clone());
    let mut at = 0;
    while at < best.inputs.len() && budget.exceeded().is_none() {
        if let Some(better) = shorter_at(problem, &best, at, &before.state) {
            best = better;
        } else {
            before.play(best.inputs[at]);
            at += 1;
        }
    }
    best
}

/// The first better solution that differs from this command on. `before` is the state there.
fn shorter_at(problem: &Problem, best: &Found, at: usize, before: &State) -> Option<Found> {
    let (kept, rest) = best.inputs.split_at(at);
    let with = |stand_in: &[Input], dropped: usize| {
        let rest = [stand_in, &rest[dropped..]].concat();
        let cost = problem.costs.cost(&problem.after(before, &rest)?)?;
        let found = Found { root: best.root, inputs: [kept, &rest].concat(), cost };
        found.beats(best).then_some(found)
    };
    (1..=LONGEST.min(rest.len())).find_map(|dropped| {
        let keys: &[Key] = if dropped > 1 { &Key::ALL } else { &[] };
        with(&[], dropped).or_else(|| keys.iter().find_map(|&key| with(&[Input::Press(key)], dropped)))
    })
}
