//! Goes on from a checkpoint, and never ends with less than it held.

use std::sync::Mutex;

use tarstuff_cuts::{Keeper, Progress};
use tarstuff_proof::Certificate;
use tarstuff_puzzle::{AnyPuzzle, Claim, Goal, TieBreak};

use crate::answer::{Answer, InternalError, solve_with};
use crate::checkpoint::{Checkpoint, Work};
use crate::options::Options;
use crate::turns::{self, Trail};

/// Solves a puzzle from where earlier work ended; [`Checkpoint::default`] is no work at all. The answer has a
/// certificate if its model has any, and that has been checked.
///
/// `on_checkpoint` gets a new checkpoint now and then, and last of all if the puzzle is still undecided.
pub fn resume(
    from: Checkpoint,
    puzzle: &AnyPuzzle,
    options: &Options,
    on_progress: &(dyn Fn(Progress) + Sync),
    on_checkpoint: &(dyn Fn(Vec<u8>) + Sync),
) -> Result<Answer, InternalError> {
    let Checkpoint { answer: earlier, parts, mut routes, searches } = from;
    routes.extend(earlier.as_ref().and_then(Answer::full_route));
    let work = Work { answer: earlier.as_ref(), searches: searches.saturating_add(1), ..Work::default() };
    let keep_route = |route| on_checkpoint(Work { routes: &[route], ..work }.write(puzzle, options));
    let trail = Trail { routes, searches, keep: &keep_route };
    let latest = Mutex::default();
    let keep = |parts: Vec<_>| {
        on_checkpoint(Work { parts: &parts, ..work }.write(puzzle, options));
        *latest.lock().expect("no thread panics with the lock held") = parts;
    };
    let certified = Options { certify: true, ..options.clone() };
    let mut answer = solve_with(Keeper::new(parts, &keep), &trail, puzzle, &certified, on_progress)?;
    if let Some(earlier) = earlier.as_ref().filter(|_| !answer.claim.status.is_decided()) {
        answer = best_of_both(puzzle, answer, earlier.clone())?;
    }
    if let Some(certificate) = &answer.certificate {
        certificate.check().map_err(|refusal| InternalError::new(refusal.to_string()))?;
    }
    if !answer.claim.status.is_decided() {
        let parts = latest.into_inner().unwrap_or_default();
        let routes = Vec::from_iter(answer.furthest.clone().map(|furthest| furthest.route));
        on_checkpoint(
            Work { answer: Some(&answer), parts: &parts, routes: &routes, ..work }.write(puzzle, options),
        );
    }
    Ok(answer)
}

/// The better solution with the stronger bound.
fn best_of_both(puzzle: &AnyPuzzle, new: Answer, old: Answer) -> Result<Answer, InternalError> {
    let goal = puzzle.goal();
    let Answer { limit, stats, .. } = new;
    // In the turn model these goals count turns, but only among plays that lose as few squares.
    let about_squares = puzzle.as_turns().filter(|_| matches!(goal, Goal::LeastLeft | Goal::MostTargets));
    let more_is_better = goal.is_maximised() && about_squares.is_none();
    let cost = |value: u32| if more_is_better { -i64::from(value) } else { value.into() };
    let rank = |answer: &Answer| {
        let claim = &answer.claim;
        let squares_lost = puzzle.as_turns().map(|puzzle| turns::squares_lost(puzzle, answer)).transpose()?;
        let cuts = claim.tie_break.map(|tie| tie.cuts);
        Ok((claim.value.is_none(), squares_lost, claim.value.map(cost), cuts))
    };
    let strength = |claim: &Claim| (claim.bound.map(cost), claim.tie_break.map_or(0, |tie| tie.bound));
    let old_plays_better = rank(&old)? < rank(&new)?;
    let (best, other) = if old_plays_better { (old, new) } else { (new, old) };
    if about_squares.is_some() || strength(&best.claim) >= strength(&other.claim) {
        return Ok(Answer { limit, stats, ..best });
    }
    let tie_break = best.claim.tie_break.map(|tie| TieBreak { bound: strength(&other.claim).1, ..tie });
    let claim = Claim::new(goal, best.claim.solution.zip(best.claim.value), other.claim.bound, tie_break);
    let certificate =
        other.certificate.map(|proven| Certificate::new(proven.puzzle, claim.clone(), proven.proof));
    Ok(Answer {
        reason: certificate.as_ref().map_or(other.reason, |certificate| certificate.summary()),
        limit: limit.filter(|_| !claim.status.is_decided()),
        claim,
        certificate,
        stats,
        ..best
    })
}
