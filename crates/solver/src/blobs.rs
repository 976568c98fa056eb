//! Runs the blob engine, and checks its solution before anyone sees it.

use tarstuff_blobs::exterminate;
use tarstuff_cuts::Progress;
use tarstuff_proof::{Certificate, blobs};
use tarstuff_puzzle::{BlobPuzzle, Claim, Goal, Solution};
use tarstuff_search::Outcome;

use crate::answer::{Answer, InternalError, Stats};
use crate::options::Options;

pub(crate) fn solve(
    puzzle: &BlobPuzzle,
    options: &Options,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Answer, InternalError> {
    let budget = options.budget();
    let on_progress = options.watching(&budget, on_progress);
    let report = |value, bound| on_progress(Progress::new(value, Some(bound)));
    let (outcome, proof) =
        options.pool()?.install(|| exterminate(puzzle, options.method(), &budget, &report));
    judge(puzzle, options, outcome, proof)
}

fn judge(
    puzzle: &BlobPuzzle,
    options: &Options,
    outcome: Outcome<Solution>,
    proof: blobs::Proof,
) -> Result<Answer, InternalError> {
    let stats = Stats::of(&outcome);
    let Outcome { solution, bound, limit, .. } = outcome;
    let best = solution.map(|solution| played(puzzle, solution)).transpose()?;
    if let Some((_, value)) = best
        && bound.is_none_or(|bound| value < bound)
    {
        return Err(InternalError::new(format!("a solution worth {value} beats the bound {bound:?}")));
    }
    let opening = match (&best, bound, limit) {
        (None, Some(_), None) => format!(
            "solvable, but no solution was found within the {} moves that can be written; ",
            BlobPuzzle::MAX_MOVES
        ),
        (None, Some(_), Some(_)) => "solvable, by the colours; ".to_owned(),
        _ => String::new(),
    };
    let certificate = Certificate::new(puzzle.clone(), Claim::new(Goal::Clear, best, bound, None), proof);
    let reason = opening + &certificate.summary();
    let limit = limit.filter(|_| !certificate.claim.status.is_decided());
    // A solution can be long, so it is copied only if it is wanted twice.
    let (claim, certificate) = if options.certify {
        (certificate.claim.clone(), Some(certificate))
    } else {
        (certificate.claim, None)
    };
    Ok(Answer { limit, stats, certificate, ..Answer::new(claim, reason) })
}

/// The solution, and its value by the checker's rules.
fn played(puzzle: &BlobPuzzle, solution: Solution) -> Result<(Solution, u32), InternalError> {
    let played = blobs::replay(puzzle, &solution);
    match (played.value, played.failure) {
        (Some(value), _) => Ok((solution, value)),
        (None, Some(failure)) => Err(InternalError::new(format!("the solution is illegal at {failure}"))),
        (None, None) => Err(InternalError::new("the solution leaves blobs".to_owned())),
    }
}

#[cfg(test)]
mod tests {
    use tarstuff_puzzle::Square;

    use super::*;

    #[test]
    fn a_wrong_result_is_an_error_and_never_an_answer() {
        let puzzle = BlobPuzzle::new([Square::new(0, 0), Square::new(1, 0)]).unwrap();
        let refusal = |solution: &str, bound| {
            let outcome = Outcome::new(solution.parse().ok(), bound);
            judge(&puzzle, &Options::default(), outcome, blobs::Proof::default()).unwrap_err().to_string()
        };
        assert!(refusal("poke:0,0", Some(1)).contains("illegal at step 1"));
        assert!(refusal("", Some(1)).contains("leaves blobs"));
        assert!(refusal("provoke:0,0/1,0", Some(2)).contains("beats the bound"));
        assert!(refusal("provoke:0,0/1,0", None).contains("beats the bound"));
    }
}
