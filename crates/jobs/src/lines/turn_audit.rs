//! The findings of an audit in the turn model.

use std::time::Duration;

use serde::Serialize;
use tarstuff_hold::Assumptions;
use tarstuff_puzzle::turns::{Direction, TurnPuzzle};
use tarstuff_puzzle::{Goal, Solution, Square};
use tarstuff_solver::audit::{Hope, TurnAudit, TurnFinding, Verdict};
use tarstuff_turns::{Play, Route};

use crate::input::Input;
use crate::{Origin, words};

#[derive(Serialize)]
pub struct TurnAuditLine<'a> {
    name: &'a str,
    source: &'a str,
    model: &'static str,
    goal: Goal,
    verdict: Verdict,
    intended: Option<u32>,
    best: Option<u32>,
    bound: Option<u32>,
    intended_from: Origin,
    intended_solution: Option<Solution>,
    intended_start: Option<Square>,
    intended_facing: Option<Direction>,
    pub failed_step: Option<usize>,
    /// Why the intended solution is illegal, or how it misses the goal.
    pub reason: Option<String>,
    #[serde(flatten)]
    pub shown: Shown,
    pub tricks: Vec<LynchpinLine>,
    pub attempt_failed_step: Option<usize>,
    pub attempt_reason: Option<String>,
    hopeless_after: Option<usize>,
    undecided: Vec<String>,
    complete: bool,
    seconds: f64,
    #[serde(flatten)]
    assumptions: Option<&'a Assumptions>,
}

#[derive(Serialize)]
pub struct LynchpinLine {
    trick: &'static str,
    square: Square,
    needed: Option<bool>,
    #[serde(flatten)]
    pub shown: Shown,
}

/// A solution, or nulls.
#[derive(Serialize)]
pub struct Shown {
    solution: Option<Solution>,
    start: Option<Square>,
    facing: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub demo: Option<String>,
}

impl<'a> TurnAuditLine<'a> {
    pub fn new(
        input: &'a Input,
        puzzle: &TurnPuzzle,
        audit: &TurnAudit,
        intended_from: Origin,
        elapsed: Duration,
    ) -> Self {
        let claim = &audit.best.claim;
        let intended = Shown::of(audit.intended.as_ref());
        let broken = audit.intended.as_ref().filter(|_| audit.worth.is_none());
        let (failed_step, illegal) = broken.and_then(|route| failure(puzzle, route)).unzip();
        let (attempt_failed_step, attempt_reason) =
            audit.attempt.as_ref().and_then(|route| failure(puzzle, route)).unzip();
        Self {
            name: input.puzzle.name(),
            source: &input.source,
            model: "turns",
            goal: claim.goal,
            verdict: audit.verdict,
            intended: audit.worth,
            best: claim.value,
            bound: claim.bound,
            intended_from,
            intended_solution: intended.solution,
            intended_start: intended.start,
            intended_facing: intended.facing,
            failed_step,
            reason: illegal.or_else(|| broken.map(|route| unmet(puzzle, route))),
            shown: Shown::of(audit.best.full_route().as_ref()),
            tricks: audit
                .lynchpins
                .iter()
                .map(|(square, finding)| LynchpinLine::new(*square, finding))
                .collect(),
            attempt_failed_step,
            attempt_reason,
            hopeless_after: if let Some(Hope::LostAfter(moves)) = audit.hope { Some(moves) } else { None },
            undecided: undecided(audit),
            complete: audit.is_complete(),
            seconds: elapsed.as_secs_f64(),
            assumptions: input.assumptions.as_ref(),
        }
    }
}

impl LynchpinLine {
    fn new(square: Square, finding: &TurnFinding) -> Self {
        let (needed, route) = match finding {
            TurnFinding::Yes(route) => (Some(false), Some(route)),
            TurnFinding::No => (Some(true), None),
            TurnFinding::Undecided => (None, None),
        };
        Self { trick: "lynchpin", square, needed, shown: Shown::of(route) }
    }
}

impl Shown {
    fn of(route: Option<&Route>) -> Self {
        Self {
            solution: route.map(Route::solution),
            start: route.map(|route| route.start.square),
            facing: route.map(|route| route.start.facing),
            demo: None,
        }
    }
}

fn played(puzzle: &TurnPuzzle, route: &Route) -> Play {
    let mut play = Play::new(puzzle, route.start);
    play.act_all(&route.commands);
    play
}

fn failure(puzzle: &TurnPuzzle, route: &Route) -> Option<(usize, String)> {
    words::failed_command(&played(puzzle, route), &route.commands)
}

fn unmet(puzzle: &TurnPuzzle, route: &Route) -> String {
    let scene = puzzle.scene();
    format!("it {}", words::unmet_in_turns(&played(puzzle, route), scene.goal, scene.max_turns))
}

/// Each follows "a play".
fn undecided(audit: &TurnAudit) -> Vec<String> {
    let open = audit.lynchpins.iter().filter(|(_, finding)| *finding == TurnFinding::Undecided);
    let mut questions: Vec<String> =
        open.map(|(square, _)| format!("without the lynchpin at {square}")).collect();
    if let Some(Hope::UndecidedAfter(moves)) = audit.hope {
        questions.push(format!("after step {moves} of the attempt"));
    }
    questions
}
