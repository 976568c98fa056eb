//! Does a level's intended solution work, and is there a way round it?
//!
//! Here a *solution* meets the goal, and none of its cuts can be left out. For the goals that may stop
//! anywhere it is also optimal. Each question is a puzzle of its own for the engine, so each "no" has a
//! certificate. Every play that is found may answer other questions, which are then never asked.

mod attempt;
mod demo;
mod inquiry;
mod question;
mod variety;

use std::time::Duration;

use tarstuff_proof::{Certificate, Replay, replay};
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_puzzle::{Goal, Puzzle, Solution, Square, Status};
use tarstuff_turns::Route;

pub use self::demo::cuts_of_keys;
use self::inquiry::Inquiry;
pub use self::question::{Question, Trick};
use crate::{Answer, InternalError, Keyed, Options, find_keys, solve};

/// Pairs of targets are not looked at where there are more targets than this.
const MOST_TARGETS: usize = 1216;

/// What the designer has to say about a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Brief {
    /// The intended solution. With none, the best stands in.
    pub intended: Option<Solution>,
    /// Cuts that every solution is meant to need.
    pub lynchpins: Vec<Square>,
    /// A wrong attempt. With none, it is the intended solution if that is broken.
    pub attempt: Option<Solution>,
    /// How many different solutions to list: 5 by default.
    pub most_solutions: usize,
    /// The puzzle with a mimic less, where that changes more than the number of swords.
    pub with_a_mimic_less: Option<Puzzle>,
    /// The room in the turn model, in which to confirm each way round the intended solution.
    pub in_turns: Option<TurnPuzzle>,
}

impl Default for Brief {
    fn default() -> Self {
        Self {
            intended: None,
            lynchpins: Vec::new(),
            attempt: None,
            most_solutions: 5,
            with_a_mimic_less: None,
            in_turns: None,
        }
    }
}

/// How the intended solution stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It works, and none is better.
    Optimal,
    /// It works, but another is better or does without a lynchpin.
    Shortcut,
    /// It is illegal or misses the goal.
    Broken,
    /// It works, and a limit was hit before it was proven best.
    Undecided,
}

/// The answer to one question.
#[derive(Clone, Debug)]
pub enum Finding {
    /// Yes, as this play shows.
    Yes(Solution),
    /// No, with its certificate if [`Options::certify`] asked for one.
    No(Option<Box<Certificate>>),
    /// A limit was hit.
    Undecided,
}

/// All that an audit found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// How the intended solution stands.
    pub verdict: Verdict,
    /// The intended solution and what came of it. `None` if none was given and none was found.
    pub intended: Option<(Solution, Replay)>,
    /// The best solution.
    pub best: Answer,
    /// Every question that was answered no or left undecided, and every one about a trick.
    pub findings: Vec<(Question, Finding)>,
    /// Solutions that cut different squares.
    pub solutions: Vec<Solution>,
    /// Whether those are all. `None` if a limit was hit first.
    pub solutions_are_all: Option<bool>,
    /// The number of steps of the attempt after which no solution was left.
    pub hopeless_after: Option<usize>,
    /// Each way round the intended solution that the turn model could play, with its keys.
    pub confirmed: Vec<(Solution, Route)>,
}

impl Audit {
    /// The best solution, if it is better than the intended one.
    pub fn shortcut(&self) -> Option<&Solution> {
        better(&self.best, self.intended.as_ref()?.1.value)
    }

    /// Whether no limit was hit.
    pub fn is_complete(&self) -> bool {
        self.best.claim.status.is_decided()
            && self.solutions_are_all.is_some()
            && !self.findings.iter().any(|(_, finding)| matches!(finding, Finding::Undecided))
    }
}

/// Audits a puzzle. All its questions share the time, the memory and the threads of `options`.
pub fn audit(puzzle: &Puzzle, brief: &Brief, options: &Options) -> Result<Audit, InternalError> {
    let (budget, goal) = (options.budget(), puzzle.goal());
    let best = solve(
        &puzzle.clone().into(),
        &Options { time_limit: options.time_limit / 2, ..options.clone() },
        &|_| (),
    )?;
    let intended = brief
        .intended
        .clone()
        .or_else(|| best.claim.solution.clone())
        .map(|solution| (replay(puzzle, &solution), solution));
    let worth = intended.as_ref().and_then(|(played, _)| played.value);
    let shortcut = better(&best, worth).cloned();
    let is_proven_best = worth.is_some() && worth == best.claim.bound;
    let standard = match () {
        () if goal.counts_cuts() => Some(u32::MAX),
        () => best.claim.bound.filter(|_| is_proven_best || best.claim.value == best.claim.bound),
    };
    let mut confirmed: Vec<_> = shortcut
        .iter()
        .filter_map(|shortcut| confirm(brief, shortcut, options, budget.remaining() / 4))
        .collect();

    let mut inquiry = Inquiry::new(puzzle, brief, standard, options, &budget);
    intended
        .iter()
        .map(|(_, solution)| solution)
        .chain(&best.claim.solution)
        .for_each(|solution| inquiry.note(solution.clone()));
    let is_solvable = best.claim.status != Status::Impossible;
    if is_solvable {
        inquiry.ask(tricks(puzzle, brief).into_iter().map(Question::Without).collect(), 40)?;
    }
    let bypasses: Vec<(Trick, Solution)> = inquiry.bypasses().collect();
    confirmed.extend(
        bypasses.iter().filter_map(|(_, bypass)| confirm(brief, bypass, options, budget.remaining() / 8)),
    );

    let attempt = brief.attempt.as_ref().or(brief.intended.as_ref().filter(|_| worth.is_none()));
    let hopeless_after =
        attempt.map(|attempt| attempt::hopeless_after(&mut inquiry, attempt)).transpose()?.flatten();
    inquiry.survey(is_solvable)?;
    let (solutions, solutions_are_all) = if is_solvable {
        variety::list(&mut inquiry, brief.most_solutions)?
    } else {
        (Vec::new(), Some(true))
    };

    let verdict = match worth {
        None if intended.is_none() && is_solvable => Verdict::Undecided,
        None => Verdict::Broken,
        Some(_)
            if shortcut.is_some()
                || bypasses.iter().any(|(trick, _)| matches!(trick, Trick::Lynchpin(_))) =>
        {
            Verdict::Shortcut
        }
        Some(_) if is_proven_best => Verdict::Optimal,
        Some(_) => Verdict::Undecided,
    };
    let intended = intended.map(|(played, solution)| (solution, played));
    Ok(Audit {
        verdict,
        intended,
        best,
        findings: inquiry.into_findings(),
        solutions,
        solutions_are_all,
        hopeless_after,
        confirmed,
    })
}

fn better(best: &Answer, worth: Option<u32>) -> Option<&Solution> {
    best.claim.solution.as_ref().filter(|_| {
        best.claim.value.zip(worth).is_some_and(|(value, worth)| best.claim.goal.prefers(value, worth))
    })
}

fn tricks(puzzle: &Puzzle, brief: &Brief) -> Vec<Trick> {
    let room = puzzle.room();
    let mimic = (room.swords > 1).then_some(Trick::Mimic);
    let things = room
        .switchers()
        .map(|(square, _)| Trick::Switcher(square))
        .chain(room.bombs().filter(|&bomb| !room[bomb].forbidden).map(Trick::Bomb));
    mimic.into_iter().chain(things).chain(brief.lynchpins.iter().copied().map(Trick::Lynchpin)).collect()
}

/// Plays a solution in the turn model, where doors stay shut and babies bite.
fn confirm(
    brief: &Brief,
    solution: &Solution,
    options: &Options,
    time: Duration,
) -> Option<(Solution, Route)> {
    let options = Options { time_limit: time, ..options.clone() };
    match find_keys(brief.in_turns.as_ref()?, Some(solution), false, &options) {
        Ok(Keyed::Played(route)) => Some((solution.clone(), route)),
        _ => None,
    }
}

/// The goal that asks for some of a puzzle's targets.
fn goal_for_targets(puzzle: &Puzzle) -> Goal {
    if puzzle.goal() == Goal::Reach { Goal::Reach } else { Goal::Uncover }
}
