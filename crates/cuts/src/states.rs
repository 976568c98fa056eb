//! Search over the states of a room, one step at a time.
//!
//! This meets every order of the same cuts, so it drowns long before a whole room unless the
//! estimate is perfect. But it is plain enough to be the reference for everything cleverer.

mod counting;
mod estimate;
mod matching;
mod scoring;
mod space;
mod stuck_gel;
#[cfg(test)]
mod tests;
mod word_space;

use tarstuff_puzzle::{Puzzle, Solution};
use tarstuff_search::{Budget, Game, Method, Outcome, Report, astar, bfs};

use crate::board::Board;
use crate::objective::{Objective, Progress};
use scoring::Scoring;
use space::Space;
use word_space::WordSpace;

/// Solves a puzzle from the best of its starts, on the current rayon pool. The solution may hold cuts
/// that could be left out.
///
/// Any method but breadth-first search is A*, which is guided by the invariants and a maximum matching where
/// there is nothing but one sword.
///
/// ```
/// use tarstuff_cuts::{Objective, search_states};
/// use tarstuff_search::{Budget, Method};
///
/// let puzzle = "goal: least-left\nTTTT\nTTTT".parse()?;
/// let outcome = search_states(&puzzle, Method::AStar, Objective::Value, &Budget::unlimited(), &|_| ());
/// assert_eq!(outcome.solution.unwrap().cuts().count(), 1);
/// assert_eq!(outcome.bound, Some(4));
/// # Ok::<(), tarstuff_puzzle::ReadError>(())
/// ```
pub fn search_states(
    puzzle: &Puzzle,
    method: Method,
    objective: Objective,
    budget: &Budget,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Outcome<Solution> {
    let board = Board::new(puzzle.room());
    let scoring = Scoring::new(&board, puzzle.goal(), objective);
    let space = Space { board: &board, scoring: &scoring };

    let mut last = Progress::default();
    let relay = |progress: tarstuff_search::Progress| {
        let value = progress.cost.map(|cost| scoring.value(cost));
        let progress = Progress { value, bound: Some(scoring.value(progress.bound)) };
        // A step in the tie-break alone does not show in the goal's units.
        if progress != last {
            last = progress;
            on_progress(progress);
        }
    };
    let report = match WordSpace::new(&space) {
        Some(word_space) => search(&word_space, method, budget, relay),
        None => search(&space, method, budget, relay),
    };

    let solution = report.best.as_ref().map(|path| space.steps_along(&path.states));
    Outcome {
        // Even with no budget at all, one can stop before the first cut.
        solution: solution.or_else(|| (!puzzle.goal().counts_cuts()).then(Solution::default)),
        bound: report.bound.map(|bound| scoring.value(bound)),
        tie_bound: report
            .bound
            .map_or(0, |bound| scoring.cuts_bound(bound, report.best.map(|path| path.cost))),
        limit: report.limit,
        expanded: report.expanded,
        stored: report.stored,
        peak_bytes: budget.peak_bytes(),
    }
}

fn search(
    game: &impl Game,
    method: Method,
    budget: &Budget,
    on_progress: impl FnMut(tarstuff_search::Progress),
) -> Report {
    match method {
        Method::Bfs => bfs(game, budget, on_progress),
        Method::AStar | Method::Auto => astar(game, budget, on_progress),
    }
}
