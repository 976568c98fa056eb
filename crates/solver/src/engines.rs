//! Runs the engine that was asked for.

use tarstuff_cuts::{Keeper, Method, Objective, Outcome, Progress, explore, prove_with};
use tarstuff_proof::format::Proof;
use tarstuff_puzzle::Puzzle;

use crate::{Algorithm, InternalError, Options};

/// What an engine came back with.
pub(crate) struct Run {
    pub(crate) outcome: Outcome,
    /// `None` where the bounds rest on a search over states alone.
    pub(crate) proof: Option<Proof>,
    pub(crate) peak_bytes: u64,
}

pub(crate) fn run(
    puzzle: &Puzzle,
    options: &Options,
    keeper: Keeper,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Run, InternalError> {
    let objective = if options.fewest_cuts && !puzzle.goal().counts_cuts() {
        Objective::ValueThenFewestCuts
    } else {
        Objective::Value
    };
    let whole = options.budget();
    let method = match options.algorithm {
        Algorithm::Bfs => Method::Bfs,
        Algorithm::AStar => Method::AStar,
        Algorithm::Auto => {
            let (outcome, proof) =
                prove_with(keeper, puzzle, objective, options.threads, &whole, on_progress);
            return Ok(Run { outcome, proof: Some(proof), peak_bytes: whole.peak_bytes() });
        }
    };
    let (pool, share) =
        (options.pool()?, whole.part(options.time_limit / if options.certify { 2 } else { 1 }, u64::MAX));
    let mut outcome = pool.install(|| explore(puzzle, method, objective, &share, on_progress));
    if !options.certify {
        return Ok(Run { outcome, proof: None, peak_bytes: share.peak_bytes() });
    }

    // A table of states is no certificate, so the other half of the time goes to proving the bounds afresh.
    let (proven, proof) = prove_with(keeper, puzzle, objective, options.threads, &whole, &|_| ());
    if outcome.limit.or(proven.limit).is_none()
        && !proof.steps.is_empty()
        && (outcome.bound, outcome.cuts_bound) != (proven.bound, proven.cuts_bound)
    {
        return Err(InternalError::new("the search over states and the proof disagree".to_owned()));
    }
    (outcome.bound, outcome.cuts_bound, outcome.limit) =
        (proven.bound, proven.cuts_bound, outcome.limit.or(proven.limit));
    Ok(Run { outcome, proof: Some(proof), peak_bytes: share.peak_bytes().max(whole.peak_bytes()) })
}
