//! An audit's findings.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use tarstuff_hold::Assumptions;
use tarstuff_puzzle::{Goal, Solution, Square};
use tarstuff_solver::audit::{Audit, Finding, Question, Trick, Verdict};
use tarstuff_turns::Route;

use crate::Origin;
use crate::input::Input;

#[derive(Serialize)]
pub struct AuditLine<'a> {
    name: &'a str,
    source: &'a str,
    goal: Goal,
    verdict: Verdict,
    intended: Option<u32>,
    best: Option<u32>,
    bound: Option<u32>,
    intended_from: Origin,
    intended_solution: Option<&'a Solution>,
    failed_step: Option<usize>,
    reason: Option<String>,
    grows_on_turn: Option<u32>,
    solution: Option<&'a Solution>,
    #[serde(flatten)]
    confirmation: Option<Confirmation>,
    tricks: Vec<TrickLine<'a>>,
    #[serde(flatten)]
    findings: Findings,
    attempt_failed_step: Option<usize>,
    attempt_reason: Option<String>,
    hopeless_after: Option<usize>,
    solutions: &'a [Solution],
    solutions_are_all: Option<bool>,
    complete: bool,
    pub certificates: BTreeMap<String, String>,
    seconds: f64,
    #[serde(flatten)]
    assumptions: Option<&'a Assumptions>,
}

#[derive(Serialize)]
struct TrickLine<'a> {
    trick: &'static str,
    square: Option<Square>,
    needed: Option<bool>,
    solution: Option<&'a Solution>,
    #[serde(flatten)]
    confirmation: Option<Confirmation>,
}

impl<'a> AuditLine<'a> {
    pub fn new(input: &'a Input, audit: &'a Audit, intended_from: Origin, elapsed: Duration) -> Self {
        let claim = &audit.best.claim;
        let intended_solution = audit.intended.as_ref().map(|(solution, _)| solution);
        let played = audit.intended.as_ref().map(|(_, played)| played);
        let attempt_failure = audit.attempt.as_ref().and_then(|played| played.failure.as_ref());
        let failure = played.and_then(|played| played.failure.as_ref());
        let tricks = audit.findings.iter().filter_map(|(question, finding)| match question {
            Question::Without(trick) => Some(TrickLine::new(input, audit, *trick, finding)),
            _ => None,
        });
        Self {
            name: input.puzzle.name(),
            source: &input.source,
            goal: claim.goal,
            verdict: audit.verdict,
            intended: played.and_then(|played| played.value),
            best: claim.value,
            bound: claim.bound,
            intended_from,
            intended_solution,
            failed_step: failure.map(|failure| failure.step),
            reason: failure.map(|failure| failure.cause.to_string()),
            grows_on_turn: audit.grows_on_turn,
            solution: claim.solution.as_ref(),
            confirmation: audit.shortcut().and_then(|shortcut| Confirmation::new(input, audit, shortcut)),
            tricks: tricks.collect(),
            findings: Findings::new(audit),
            attempt_failed_step: attempt_failure.map(|failure| failure.step),
            attempt_reason: attempt_failure.map(|failure| failure.cause.to_string()),
            hopeless_after: audit.hopeless_after,
            solutions: &audit.solutions,
            solutions_are_all: audit.solutions_are_all,
            complete: audit.is_complete(),
            certificates: BTreeMap::new(),
            seconds: elapsed.as_secs_f64(),
            assumptions: input.assumptions.as_ref(),
        }
    }
}

impl<'a> TrickLine<'a> {
    fn new(input: &Input, audit: &Audit, trick: Trick, finding: &'a Finding) -> Self {
        let needed = match finding {
            Finding::Yes(_) => Some(false),
            Finding::No(_) => Some(true),
            Finding::Undecided => None,
        };
        let solution = if let Finding::Yes(solution) = finding { Some(solution) } else { None };
        let name = match trick {
            Trick::Mimic => "mimic",
            Trick::Switcher(_) => "switcher",
            Trick::Bomb(_) => "bomb",
            _ => "lynchpin",
        };
        let confirmation = solution.and_then(|solution| Confirmation::new(input, audit, solution));
        Self { trick: name, square: trick.square(), needed, solution, confirmation }
    }
}

/// The questions about single squares and pairs, by their answers.
#[derive(Default, Serialize)]
pub struct Findings {
    pub always_cut: Vec<Square>,
    pub never_uncovered: Vec<Square>,
    pub never_reached: Vec<Square>,
    pub losing_first_cuts: Vec<Square>,
    pub exclusive_targets: Vec<[Square; 2]>,
    pub undecided: Vec<String>,
}

/// Whether a way round the intended solution works in the game.
#[derive(Serialize)]
pub struct Confirmation {
    pub confirmed: bool,
    pub keys: Option<Solution>,
    pub keys_start: Option<String>,
    pub unconfirmed_because: Option<String>,
}

impl Findings {
    pub fn new(audit: &Audit) -> Self {
        let mut sorted = Self::default();
        for (question, finding) in &audit.findings {
            match (question, finding) {
                (Question::Targets(targets), Finding::Undecided) if targets.len() > 2 => {
                    sorted.undecided.push(format!("getting each pair of {} targets", targets.len()));
                }
                (_, Finding::Undecided) => sorted.undecided.push(question.to_string()),
                (_, Finding::Yes(_)) => {}
                (Question::Avoiding(squares), _) if squares.len() == 1 => sorted.always_cut.push(squares[0]),
                (Question::Uncover(square), _) => sorted.never_uncovered.push(*square),
                (Question::FirstCut(square), _) => sorted.losing_first_cuts.push(*square),
                (Question::Targets(targets), _) if targets.len() == 1 => {
                    sorted.never_reached.push(targets[0])
                }
                (Question::Targets(targets), _) => sorted.exclusive_targets.push([targets[0], targets[1]]),
                _ => {}
            }
        }
        sorted
    }
}

impl Confirmation {
    /// `None` for a room that is not from the game.
    pub fn new(input: &Input, audit: &Audit, solution: &Solution) -> Option<Self> {
        let game = input.game.as_ref()?;
        let assumed = input.assumptions.as_ref()?.assumed.join("; ");
        let route = audit.confirmed.iter().find(|(played, _)| played == solution).map(|(_, route)| route);
        let cause = match game.in_turns {
            Ok(_) => "no keys were found that play it",
            Err(_) => "the turn model cannot play this room (`tarstuff keys` says why)",
        };
        Some(Self {
            confirmed: route.is_some(),
            keys: route.map(Route::solution),
            keys_start: route.map(|route| route.start.to_string()),
            unconfirmed_because: route
                .is_none()
                .then(|| format!("{cause}, and it may lean on this: {assumed}")),
        })
    }
}
