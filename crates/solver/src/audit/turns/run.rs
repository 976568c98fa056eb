//! The order in which an audit in the turn model asks its questions, and its verdict.

use tarstuff_puzzle::turns::{Command, TurnPuzzle};
use tarstuff_puzzle::{Overrides, Solution, Status};
use tarstuff_turns::{Route, replay_commands};

use super::inquiry::{Inquiry, Rank};
use super::report::{Hope, TurnAudit, TurnBrief, TurnFinding};
use crate::audit::Verdict;
use crate::{InternalError, Options, solve};

/// Audits a room of the turn model. All its questions share the time of `options`.
#[doc(hidden)]
pub fn audit_turns(
    puzzle: &TurnPuzzle,
    brief: &TurnBrief,
    options: &Options,
) -> Result<TurnAudit, InternalError> {
    let budget = options.budget();
    let puzzle = &with_solution(puzzle, brief.intended.as_deref())?;
    let from_best_start =
        |commands: &Vec<Command>| Route::new(replay_commands(puzzle, commands).start(), commands.clone());
    let given = brief.intended.as_ref().map(from_best_start);
    let broken = given.as_ref().filter(|route| Rank::of(puzzle, route).is_none());
    let attempt = brief.attempt.as_ref().or(broken.map(|route| &route.commands));

    let has_questions = attempt.is_some() || !brief.lynchpins.is_empty();
    let time_limit = if has_questions { options.time_limit / 2 } else { options.time_limit };
    let best = solve(
        &puzzle.clone().into(),
        &Options { time_limit, stops_at_first: false, ..options.clone() },
        &|_| (),
    )?;
    let is_solvable = best.claim.status != Status::Impossible;
    let intended = given.clone().or(best.full_route());

    let mut known: Vec<Route> = intended.iter().cloned().chain(best.full_route()).collect();
    known.retain(|route| Rank::of(puzzle, route).is_some());
    let mut inquiry = Inquiry { puzzle, options, budget: &budget, known };
    let mut lynchpins = Vec::new();
    for &lynchpin in brief.lynchpins.iter().filter(|_| is_solvable) {
        let questions_left = brief.lynchpins.len() - lynchpins.len() + usize::from(attempt.is_some());
        lynchpins.push((lynchpin, inquiry.without(lynchpin, questions_left as u32)?));
    }
    let hope = match attempt {
        Some(attempt) if is_solvable => Some(inquiry.hope_after(attempt)?),
        Some(_) => Some(Hope::LostAfter(0)),
        None => None,
    };

    let rank = intended.as_ref().and_then(|route| Rank::of(puzzle, route));
    let best_rank = best.full_route().and_then(|route| Rank::of(puzzle, &route));
    let mut audit = TurnAudit {
        verdict: Verdict::Undecided,
        worth: rank.and(intended.as_ref()).and_then(|route| replay_commands(puzzle, &route.commands).value()),
        is_beaten: best_rank.zip(rank).is_some_and(|(best, intended)| best < intended),
        attempt: brief.attempt.as_ref().map(from_best_start),
        intended,
        best,
        lynchpins,
        hope,
    };
    audit.verdict = verdict(&audit);
    Ok(audit)
}

/// The search starts from a puzzle's own solution.
fn with_solution(puzzle: &TurnPuzzle, intended: Option<&[Command]>) -> Result<TurnPuzzle, InternalError> {
    let mut scene = puzzle.scene().clone();
    scene.solution = intended.map(|commands| Solution::from_commands(commands.iter().copied()));
    scene.into_puzzle(&Overrides::default()).map_err(|error| InternalError::new(error.to_string()))
}

fn verdict(audit: &TurnAudit) -> Verdict {
    let status = audit.best.claim.status;
    let is_bypassed = audit.lynchpins.iter().any(|(_, finding)| matches!(finding, TurnFinding::Yes(_)));
    if audit.intended.is_none() {
        if status == Status::Impossible { Verdict::Broken } else { Verdict::Undecided }
    } else if audit.worth.is_none() {
        Verdict::Broken
    } else if audit.is_beaten || is_bypassed {
        Verdict::Shortcut
    } else if status == Status::Optimal {
        Verdict::Optimal
    } else {
        Verdict::Undecided
    }
}
