//! Turns what an engine found into an answer, and checks it before anyone sees it.

use serde::Serialize;
use tarstuff_cuts::{Keeper, Progress};
use tarstuff_proof::{Certificate, Replay, check_invariants, replay};
use tarstuff_puzzle::turns::{Direction, Key, Start};
use tarstuff_puzzle::{AnyPuzzle, Claim, Puzzle, Solution, Square, TieBreak};
use tarstuff_search::Limit;

use crate::engines::{self, Run};
use crate::needless::{strip, strip_idle};
use crate::{Options, blobs, turns};

/// The result for one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What was found and proven.
    pub claim: Claim,
    /// The entrance from which the solution is played, if the room has a player.
    pub start: Option<Square>,
    /// In the turn model, the way that the player faces there.
    pub facing: Option<Direction>,
    /// Why the bound holds, in a few words.
    pub reason: String,
    /// What stopped the work before the puzzle was decided.
    pub limit: Option<Limit>,
    /// What it took.
    pub stats: Stats,
    /// Present if [`Options::certify`] asked for it, except in the turn model.
    pub certificate: Option<Certificate>,
}

impl Answer {
    /// The start and the keys of a solution in the turn model.
    pub fn route(&self) -> Option<(Start, Vec<Key>)> {
        Some((Start { square: self.start?, facing: self.facing? }, self.claim.solution.as_ref()?.keys()?))
    }
}

/// What a result took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// States expanded; for `auto`, dead ends met, or with blobs, changes tried as well.
    pub expanded: u64,
    /// States stored; for `auto` in a room, steps in the proof.
    pub stored: u64,
    /// The most memory that the search held at once.
    pub peak_bytes: u64,
}

/// The solver's own checks refused its result. This is a bug in the solver, never the puzzle's fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("internal error: {0}")]
pub struct InternalError(String);

impl InternalError {
    pub(crate) fn new(cause: String) -> Self {
        Self(cause)
    }
}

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
        AnyPuzzle::Cuts(puzzle) => {
            judge(puzzle, options, engines::run(puzzle, options, keeper, on_progress)?)
        }
        AnyPuzzle::Blobs(puzzle) => blobs::solve(puzzle, options, on_progress),
        AnyPuzzle::Turns(puzzle) => turns::solve(puzzle, options, on_progress),
        _ => Err(InternalError("no engine takes this kind of puzzle".to_owned())),
    }
}

fn judge(puzzle: &Puzzle, options: &Options, run: Run) -> Result<Answer, InternalError> {
    let (goal, Run { outcome, mut proof, peak_bytes }) = (puzzle.goal(), run);
    let best = outcome.solution.map(|solution| {
        let is_shortest = goal.counts_cuts() && outcome.bound == Some(solution.cuts().count() as u32);
        played(puzzle, strip_idle(puzzle, if is_shortest { solution } else { strip(puzzle, solution) }))
    });
    let best = best.transpose()?;
    let value = best.as_ref().map(|(_, _, value)| *value);
    if value.is_some_and(|value| outcome.bound.is_none_or(|bound| goal.prefers(value, bound))) {
        return Err(InternalError(format!("a solution worth {value:?} beats the bound {:?}", outcome.bound)));
    }
    let tie_break =
        best.as_ref().filter(|_| options.fewest_cuts && !goal.counts_cuts()).map(|(_, played, _)| {
            // The bound on cuts is about the best solutions only.
            TieBreak { cuts: played.cuts, bound: if value == outcome.bound { outcome.cuts_bound } else { 0 } }
        });
    if tie_break.is_none_or(|tie| tie.bound == 0) {
        proof.iter_mut().for_each(|proof| proof.tie_break.clear());
    }
    let (solution, played) = best.map(|(solution, played, value)| ((solution, value), played)).unzip();
    let claim = Claim::new(goal, solution, outcome.bound, tie_break);
    check_invariants(puzzle, &claim, played.as_ref())
        .map_err(|mismatch| InternalError(mismatch.to_string()))?;

    let certificate = proof.map(|proof| Certificate::new(puzzle.clone(), claim.clone(), proof));
    let reason = match &certificate {
        Some(certificate) => certificate.explain().summary,
        None => format!("by search over {} states", outcome.stored),
    };
    Ok(Answer {
        start: played.and_then(|played| played.start),
        facing: None,
        reason,
        limit: outcome.limit.filter(|_| !claim.status.is_decided()),
        stats: Stats { expanded: outcome.expanded, stored: outcome.stored, peak_bytes },
        certificate: certificate.filter(|_| options.certify),
        claim,
    })
}

/// The solution, its replay by the checker's rules, and its value.
fn played(puzzle: &Puzzle, solution: Solution) -> Result<(Solution, Replay, u32), InternalError> {
    let played = replay(puzzle, &solution);
    match (played.value, &played.failure) {
        (Some(value), _) => Ok((solution, played, value)),
        (None, Some(failure)) => Err(InternalError(format!("the solution is illegal at {failure}"))),
        (None, None) => Err(InternalError("the solution does not meet the goal".to_owned())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The error for a true result of `TTT/TTT` that was then spoilt.
    fn refusal(spoil: impl FnOnce(&mut tarstuff_cuts::Outcome)) -> String {
        let (puzzle, options) = ("TTT\nTTT".parse().unwrap(), Options::default());
        let mut run = engines::run(&puzzle, &options, Keeper::default(), &|_| ()).unwrap();
        spoil(&mut run.outcome);
        judge(&puzzle, &options, run).unwrap_err().to_string()
    }

    #[test]
    fn a_wrong_result_is_an_error_and_never_an_answer() {
        assert!(refusal(|outcome| outcome.solution = "0,0".parse().ok()).contains("illegal at step 1"));
        assert!(
            refusal(|outcome| outcome.solution = Some(Solution::default()))
                .contains("does not meet the goal")
        );
        assert!(refusal(|outcome| outcome.bound = Some(2)).contains("beats the bound"));
        assert!(refusal(|outcome| (outcome.solution, outcome.bound) = (None, None)).contains("closed form"));
    }
}
