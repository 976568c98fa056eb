//! Runs an engine of the cut model, and checks its result before anyone sees it.

use tarstuff_cuts::{Keeper, Objective, Progress, prove_with, search_states};
use tarstuff_proof::format::Proof;
use tarstuff_proof::{Certificate, Replay, check_invariants, replay};
use tarstuff_puzzle::{Claim, Puzzle, Solution, TieBreak};
use tarstuff_search::{Method, Outcome};

use crate::answer::{Answer, InternalError, Stats};
use crate::needless::{strip, strip_idle};
use crate::options::Options;

/// What an engine came back with.
struct Run {
    outcome: Outcome<Solution>,
    /// `None` where the bounds rest on a search over states alone.
    proof: Option<Proof>,
}

pub(crate) fn solve(
    puzzle: &Puzzle,
    options: &Options,
    keeper: Keeper,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Answer, InternalError> {
    judge(puzzle, options, run(puzzle, options, keeper, on_progress)?)
}

fn breaks_ties(puzzle: &Puzzle, options: &Options) -> bool {
    options.fewest_cuts && !puzzle.goal().counts_cuts()
}

fn run(
    puzzle: &Puzzle,
    options: &Options,
    keeper: Keeper,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Run, InternalError> {
    let objective =
        if breaks_ties(puzzle, options) { Objective::ValueThenFewestCuts } else { Objective::Value };
    let budget = options.budget();
    let method = options.method();
    if method == Method::Auto {
        let on_progress = &options.watching(&budget, on_progress);
        let (outcome, proof) = prove_with(keeper, puzzle, objective, options.threads, &budget, on_progress);
        return Ok(Run { outcome, proof: Some(proof) });
    }

    // A table of states is no certificate, so half of the time goes to proving the bounds afresh.
    let time = if options.certify { options.time_limit / 2 } else { options.time_limit };
    let share = budget.part(time, u64::MAX);
    let on_progress = &options.watching(&share, on_progress);
    let searched = options.pool()?.install(|| search_states(puzzle, method, objective, &share, on_progress));
    if !options.certify {
        return Ok(Run { outcome: searched, proof: None });
    }
    if options.stops_at_first && searched.limit.is_some() && searched.solution.is_some() {
        budget.finish_early();
    }
    let (proven, proof) = prove_with(keeper, puzzle, objective, options.threads, &budget, &|_| ());
    let limit = searched.limit.or(proven.limit);
    let agree = searched.bound == proven.bound && searched.tie_bound == proven.tie_bound;
    if limit.is_none() && (proof.exhaustive || !proof.steps.is_empty()) && !agree {
        return Err(InternalError::new("the search over states and the proof disagree".to_owned()));
    }
    let outcome = Outcome {
        bound: proven.bound,
        tie_bound: proven.tie_bound,
        limit,
        peak_bytes: searched.peak_bytes.max(proven.peak_bytes),
        ..searched
    };
    Ok(Run { outcome, proof: Some(proof) })
}

fn judge(puzzle: &Puzzle, options: &Options, run: Run) -> Result<Answer, InternalError> {
    let Run { outcome, mut proof } = run;
    let stats = Stats::of(&outcome);
    let Outcome { solution, bound, tie_bound, limit, .. } = outcome;
    let mut best = None;
    let mut played = None;
    let mut tie_break = None;
    if let Some(solution) = solution {
        let solution = tidied(puzzle, solution, bound);
        let (replayed, value) = checked_replay(puzzle, &solution, bound)?;
        if breaks_ties(puzzle, options) {
            // The bound on cuts is about the best solutions only.
            let cuts_bound = if Some(value) == bound { tie_bound } else { 0 };
            tie_break = Some(TieBreak { cuts: replayed.cuts, bound: cuts_bound });
        }
        best = Some((solution, value));
        played = Some(replayed);
    }
    if let Some(proof) = &mut proof
        && tie_break.is_none_or(|tie| tie.bound == 0)
    {
        proof.tie_break.clear();
    }
    let claim = Claim::new(puzzle.goal(), best, bound, tie_break);
    check_invariants(puzzle, &claim, played.as_ref())
        .map_err(|mismatch| InternalError::new(mismatch.to_string()))?;

    let certificate = proof.map(|proof| Certificate::new(puzzle.clone(), claim.clone(), proof));
    let reason = match &certificate {
        Some(certificate) => certificate.summary(),
        None => format!("by search over {} states", stats.stored),
    };
    Ok(Answer {
        start: played.and_then(|played| played.start),
        limit: limit.filter(|_| !claim.status.is_decided()),
        stats,
        certificate: certificate.filter(|_| options.certify),
        ..Answer::new(claim, reason)
    })
}

/// The solution without the steps that could be left out.
fn tidied(puzzle: &Puzzle, solution: Solution, bound: Option<u32>) -> Solution {
    let is_shortest = puzzle.goal().counts_cuts() && bound == Some(solution.cuts().count() as u32);
    let solution = if is_shortest { solution } else { strip(puzzle, solution) };
    strip_idle(puzzle, solution)
}

/// The solution's replay by the checker's rules, and its value, which may not beat the bound.
fn checked_replay(
    puzzle: &Puzzle,
    solution: &Solution,
    bound: Option<u32>,
) -> Result<(Replay, u32), InternalError> {
    let played = replay(puzzle, solution);
    let Some(value) = played.value else {
        return Err(InternalError::new(match played.failure {
            Some(failure) => format!("the solution is illegal at {failure}"),
            None => "the solution does not meet the goal".to_owned(),
        }));
    };
    if bound.is_none_or(|bound| puzzle.goal().prefers(value, bound)) {
        return Err(InternalError::new(format!("a solution worth {value} beats the bound {bound:?}")));
    }
    Ok((played, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The error for a true result of `TTT/TTT` that was then spoilt.
    fn refusal(spoil: impl FnOnce(&mut Outcome<Solution>)) -> String {
        let puzzle = "TTT\nTTT".parse().unwrap();
        let options = Options::default();
        let mut run = run(&puzzle, &options, Keeper::default(), &|_| ()).unwrap();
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
        assert!(refusal(|outcome| *outcome = Outcome::new(None, None)).contains("closed form"));
    }
}
