//! The order in which an audit asks its questions, and its verdict.

use std::sync::Arc;

use tarstuff_proof::{Replay, replay};
use tarstuff_puzzle::{Claim, Puzzle, Solution, Status};
use tarstuff_search::Budget;
use tarstuff_turns::Route;

use super::attempt::hopeless_after;
use super::brief::Brief;
use super::demo::growth_in_the_way;
use super::inquiry::Inquiry;
use super::posed::ANY_CUTS;
use super::question::{Question, Trick};
use super::report::{Audit, Finding, Verdict, better};
use super::survey::survey;
use super::variety::{self, Variety};
use super::witness::bytes_of;
use crate::{InternalError, Keyed, Options, find_keys, solve};

/// Of the time that is left: to confirm a shortcut with keys, to ask about all the tricks, and to confirm each
/// way round one.
const SHORTCUT_PERCENT: u32 = 25;
const TRICKS_PERCENT: u32 = 40;
const BYPASS_PERCENT: u32 = 12;

/// Audits a puzzle. All its questions share the time, the memory and the threads of `options`.
pub fn audit(puzzle: &Puzzle, brief: &Brief, options: &Options) -> Result<Audit, InternalError> {
    let budget = options.budget();
    let half_the_time =
        Options { time_limit: options.time_limit / 2, stops_at_first: false, ..options.clone() };
    let best = solve(&puzzle.clone().into(), &half_the_time, &|_| ())?;
    let is_solvable = best.claim.status != Status::Impossible;

    let grows_on_turn = brief.demo.as_ref().and_then(|demo| growth_in_the_way(demo, puzzle));
    let intended = match grows_on_turn {
        Some(_) => None,
        None => brief.intended.as_ref().or(best.claim.solution.as_ref()),
    };
    let played = intended.map(|solution| replay(puzzle, solution));
    let worth = played.as_ref().and_then(|played| played.value);

    let mut inquiry = Inquiry::new(puzzle, brief, standard(&best.claim, worth), options, &budget);
    for solution in intended.into_iter().chain(&best.claim.solution) {
        inquiry.note(Arc::new(solution.clone()));
    }
    let mut confirmed = Vec::new();
    if let Some(shortcut) = better(&best, worth) {
        confirmed.extend(confirm(brief, shortcut, options, &inquiry.phase(SHORTCUT_PERCENT)));
    }
    if is_solvable {
        ask_about_tricks(&mut inquiry, brief)?;
    }
    for (_, finding) in &inquiry.findings {
        if let Finding::Yes(bypass) = finding {
            confirmed.extend(confirm(brief, bypass, options, &inquiry.phase(BYPASS_PERCENT)));
        }
    }

    let broken = intended.filter(|_| worth.is_none());
    let hopeless_after = match brief.attempt.as_ref().or(broken) {
        Some(attempt) => hopeless_after(&mut inquiry, attempt)?,
        None => None,
    };
    survey(&mut inquiry, is_solvable)?;
    let variety = if is_solvable {
        variety::list(&mut inquiry, brief.most_solutions)?
    } else {
        Variety { solutions: Vec::new(), are_all: Some(true) }
    };

    Ok(Audit {
        verdict: match grows_on_turn {
            Some(_) => Verdict::Undecided,
            None => verdict(played.as_ref(), &best.claim, &inquiry.findings),
        },
        intended: intended.cloned().zip(played),
        grows_on_turn,
        best,
        findings: inquiry.findings,
        solutions: variety.solutions,
        solutions_are_all: variety.are_all,
        attempt: brief.attempt.as_ref().map(|attempt| replay(puzzle, attempt)),
        hopeless_after,
        confirmed,
    })
}

/// How good a solution must be, if that is known.
fn standard(best: &Claim, worth: Option<u32>) -> Option<u32> {
    if best.goal.counts_cuts() {
        return Some(ANY_CUTS);
    }
    let bound = best.bound?;
    let is_attained = worth == Some(bound) || best.value == Some(bound);
    is_attained.then_some(bound)
}

fn verdict(intended: Option<&Replay>, best: &Claim, findings: &[(Question, Finding)]) -> Verdict {
    let Some(intended) = intended else {
        return if best.status == Status::Impossible { Verdict::Broken } else { Verdict::Undecided };
    };
    let Some(worth) = intended.value else { return Verdict::Broken };
    let is_beaten = best.value.is_some_and(|value| best.goal.prefers(value, worth));
    let is_bypassed = findings
        .iter()
        .any(|found| matches!(found, (Question::Without(Trick::Lynchpin(_)), Finding::Yes(_))));
    if is_beaten || is_bypassed {
        Verdict::Shortcut
    } else if best.bound == Some(worth) {
        Verdict::Optimal
    } else {
        Verdict::Undecided
    }
}

fn ask_about_tricks(inquiry: &mut Inquiry, brief: &Brief) -> Result<(), InternalError> {
    let room = inquiry.puzzle.room();
    let mut tricks = Vec::new();
    if room.swords > 1 {
        tricks.push(Trick::Mimic);
    }
    tricks.extend(room.switchers().map(|(square, _)| Trick::Switcher(square)));
    tricks.extend(room.bombs().filter(|&bomb| !room[bomb].forbidden).map(Trick::Bomb));
    tricks.extend(brief.lynchpins.iter().copied().map(Trick::Lynchpin));

    let questions: Vec<Question> = tricks.into_iter().map(Question::Without).collect();
    let keep = |play: Arc<Solution>| inquiry.make_room(bytes_of(&play)).then(|| Arc::unwrap_or_clone(play));
    let replies = inquiry.answer_all(&questions, TRICKS_PERCENT, keep)?;
    inquiry.findings.extend(questions.into_iter().zip(replies.into_iter().map(Finding::from)));
    Ok(())
}

/// Plays a solution in the turn model, where doors stay shut and babies bite.
fn confirm(
    brief: &Brief,
    solution: &Solution,
    options: &Options,
    budget: &Budget,
) -> Option<(Solution, Route)> {
    let room = brief.in_turns.as_ref()?;
    let options =
        Options { time_limit: budget.remaining(), memory_limit: budget.spare_bytes(), ..options.clone() };
    match find_keys(room, Some(solution), false, &options) {
        Ok(Keyed::Played(route)) => Some((solution.clone(), route)),
        _ => None,
    }
}
