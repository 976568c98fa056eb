//! Hands a puzzle to the engine of its model.

use tarstuff_cuts::{Keeper, Progress};
use tarstuff_puzzle::AnyPuzzle;

use super::types::{Answer, InternalError};
use crate::options::Options;
use crate::{blobs, engines, turns};

/// Solves a puzzle. `on_progress` hears of each better value or bound, from any thread.
pub fn solve(
    puzzle: &AnyPuzzle,
    options: &Options,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Answer, InternalError> {
    solve_with(Keeper::default(), puzzle, options, on_progress)
}

pub(crate) fn solve_with(
    keeper: Keeper,
    puzzle: &AnyPuzzle,
    options: &Options,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Answer, InternalError> {
    match puzzle {
        AnyPuzzle::Cuts(puzzle) => engines::solve(puzzle, options, keeper, on_progress),
        AnyPuzzle::Blobs(puzzle) => blobs::solve(puzzle, options, on_progress),
        AnyPuzzle::Turns(puzzle) => turns::solve(puzzle, options, on_progress),
        _ => Err(InternalError::new("no engine takes this kind of puzzle".to_owned())),
    }
}
