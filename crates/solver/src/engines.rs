//! Runs the engine that was asked for.

use tarstuff_cuts::{Method, Objective, Outcome, Progress, explore, prove};
use tarstuff_proof::format::Proof;
use tarstuff_puzzle::Puzzle;
use tarstuff_search::Budget;

use crate::{Algorithm, InternalError, Options};

/// What the program holds before any search.
const OWN_BYTES: u64 = 6 << 20;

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
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Run, InternalError> {
    let objective = if options.fewest_cuts && !puzzle.goal().counts_cuts() {
        Objective::ValueThenFewestCuts
    } else {
        Objective::Value
    };
    let memory = options.memory_limit - OWN_BYTES.min(options.memory_limit / 2);
    let budget = |time| Budget::new(time, memory, options.interrupt.clone());
    let whole = budget(options.time_limit);
    let method = match options.algorithm {
        Algorithm::Bfs => Method::Bfs,
        Algorithm::AStar => Method::AStar,
        Algorithm::Auto => {
            let (outcome, proof) = prove(puzzle, objective, options.threads, &whole, on_progress);
            return Ok(Run { outcome, proof: Some(proof), peak_bytes: whole.peak_bytes() });
        }
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.max(1)).build();
    let pool = pool.map_err(|error| InternalError::new(format!("cannot start threads: {error}")))?;
    let share = budget(if options.certify { options.time_limit / 2 } else { options.time_limit });
    let mut outcome = pool.install(|| explore(puzzle, method, objective, &share, on_progress));
    if !options.certify {
        return Ok(Run { outcome, proof: None, peak_bytes: share.peak_bytes() });
    }

    // A table of states is no certificate, so the other half of the time goes to proving the bounds afresh.
    let (proven, proof) = prove(puzzle, objective, options.threads, &whole, &|_| ());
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
