//! Adds the parts up: their costs to the goal's value, and their bounds to one proof.

use tarstuff_proof::format::{Cite, Step};
use tarstuff_puzzle::{Floor, Goal, Puzzle};

use super::task::Task;
use crate::sets::bounds::Bounds;
use crate::sets::log::{Inequality, Justification, ProofLog, transcribe};
use crate::sets::parts::{Cap, Part};

/// What a total cost is in the goal's own units.
pub(crate) fn value_of(puzzle: &Puzzle, cost: u32) -> u32 {
    let room = puzzle.room();
    let most = match puzzle.goal() {
        Goal::MostBabies => room.tarstuff().filter(|&(square, _)| room[square].floor != Floor::Pit).count(),
        Goal::MostTargets => room.targets().count(),
        _ => return cost,
    };
    (most as u32).saturating_sub(cost)
}

pub(super) fn total_bound(tasks: &[Task]) -> u32 {
    tasks.iter().map(|task| task.gap.bound()).sum()
}

/// The steps that add the parts' bounds up to a contradiction with a better total.
pub(super) fn total_proof(tasks: &[Task], fixed_cost: u32, log: &ProofLog) -> Vec<Step> {
    let mut of: Vec<_> = tasks.iter().filter_map(|task| task.gap.bounds().why).map(|why| (1, why)).collect();
    if of.is_empty() && fixed_cost == 0 {
        return Vec::new();
    }
    of.push((1, Justification::Given(Cite::BETTER)));
    transcribe(log, Some(&log.contradiction(of)))
}

/// The tasks of finding the fewest cuts among the best plays, once all are optimal. No part can do better
/// than its best, so none may do worse.
pub(super) fn tie_breaks(tasks: &[Task], log: &ProofLog) -> Vec<Task> {
    let all_bounds: Vec<Bounds> = tasks.iter().map(|task| task.gap.bounds()).collect();
    let mut tied = Vec::new();
    for (at, (Task { part, .. }, bounds)) in tasks.iter().zip(&all_bounds).enumerate() {
        debug_assert!(bounds.is_optimal());
        let others = all_bounds[..at].iter().chain(&all_bounds[at + 1..]);
        let mut of: Vec<_> = others.filter_map(|other| other.why.clone()).map(|why| (1, why)).collect();
        of.push((1, Justification::Given(Cite::GOAL)));
        let no_worse = Inequality::at_most(bounds.bound.into(), &part.cost);
        let why = log.sum(&part.circuit.numbers, of, 1, &no_worse);
        let cap = Cap { cost: part.cost.clone(), most: bounds.bound, why };

        let cuts = part.circuit.cuts(|_| true).collect();
        let task = Task::new(Part { cost: cuts, cap: Some(cap), ..part.clone() });
        if let Some(plan) = bounds.incumbent.as_ref().and_then(|plan| task.part.adopt(plan)) {
            task.gap.offer(plan);
        }
        tied.push(task);
    }
    tied
}
