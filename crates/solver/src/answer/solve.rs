//! Hands a puzzle to the engine of its model.

use tarstuff_cuts::{Keeper, Progress};
use tarstuff_puzzle::AnyPuzzle;
use tarstuff_search::Limit;
use tarstuff_turns::Route;

use super::types::{Answer, InternalError};
use crate::options::Options;
use crate::turns::Trail;
use crate::{blobs, engines, turns};

/// Solves a puzzle. `on_progress` hears of each better value or bound, from any thread.
pub fn solve(
    puzzle: &AnyPuzzle,
    options: &Options,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Answer, InternalError> {
    solve_with(Keeper::default(), &Trail::NONE, puzzle, options, on_progress)
}

/// Solves a puzzle that has been searched so many times before, and whose searches left these routes.
pub fn solve_from_routes(
    puzzle: &AnyPuzzle,
    routes: Vec<Route>,
    searches: u32,
    options: &Options,
) -> Result<Answer, InternalError> {
    solve_with(Keeper::default(), &Trail { routes, searches, ..Trail::NONE }, puzzle, options, &|_| ())
}

pub(crate) fn solve_with(
    keeper: Keeper,
    trail: &Trail,
    puzzle: &AnyPuzzle,
    options: &Options,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Answer, InternalError> {
    let mut answer = match puzzle {
        AnyPuzzle::Cuts(puzzle) => engines::solve(puzzle, options, keeper, on_progress),
        AnyPuzzle::Blobs(puzzle) => blobs::solve(puzzle, options, on_progress),
        AnyPuzzle::Turns(puzzle) => turns::solve(puzzle, options, trail, on_progress),
        _ => Err(InternalError::new("no engine takes this kind of puzzle".to_owned())),
    }?;
    if options.stops_at_first && answer.claim.value.is_some() {
        answer.limit = answer.limit.filter(|&limit| limit != Limit::Time);
    }
    Ok(answer)
}
