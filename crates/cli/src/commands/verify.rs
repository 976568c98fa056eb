//! `tarstuff verify`

use std::fmt::Display;
use std::io;

use console::style;
use serde::Serialize;
use tarstuff_hold::Assumptions;
use tarstuff_proof::{blobs, replay};
use tarstuff_puzzle::turns::{Direction, Key, TurnPuzzle};
use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Goal, Model, Puzzle, Solution, Square};
use tarstuff_turns::Ending;

use super::for_each_input;
use crate::args::Verify;
use crate::input::Input;
use crate::report::{Outcome, Report};
use crate::show::{self, words};

#[derive(Default, Serialize)]
struct VerdictLine<'a> {
    name: &'a str,
    source: &'a str,
    goal: Goal,
    legal: bool,
    meets_goal: bool,
    value: Option<u32>,
    cuts: u32,
    babies: usize,
    left: usize,
    start: Option<Square>,
    #[serde(flatten)]
    turns: Option<TurnFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    assumptions: Option<&'a Assumptions>,
}

#[derive(Serialize)]
struct TurnFields {
    facing: Direction,
    turns: u32,
    hostile: u32,
    killed_by: Option<String>,
    victory: bool,
}

pub(crate) fn verify(args: &Verify, report: &mut Report) -> io::Result<()> {
    let mut selection = args.inputs.choices.selection();
    selection.wants_demos = args.solution.is_none();
    if args.solution.as_ref().and_then(Solution::keys).is_some_and(|keys| !keys.is_empty()) {
        selection.overrides.model.get_or_insert(Model::Turns);
    }
    for_each_input(&args.inputs.paths, &selection, report, |input, report| {
        let input = match input {
            Ok(input) => input,
            Err(bad) => return report.no_result(Outcome::BadInput, &bad),
        };
        let refused = match (&input.puzzle, args.solution.as_ref().or(input.puzzle.solution())) {
            (AnyPuzzle::Cuts(puzzle), Some(solution)) => {
                return verify_cuts(&input, puzzle, solution, report);
            }
            (AnyPuzzle::Blobs(puzzle), Some(solution)) => {
                return verify_blobs(&input, puzzle, solution, report);
            }
            (AnyPuzzle::Turns(puzzle), Some(solution)) => match solution.keys() {
                Some(keys) => return verify_turns(&input, puzzle, &keys, report),
                None => input
                    .refuse("the turn model takes keys, such as 66wq5; `tarstuff keys` finds them for cuts"),
            },
            (_, Some(_)) => input.refuse("this version cannot replay this kind of puzzle"),
            (_, None) => input.refuse("it has no solution: line; give one with --solution"),
        };
        report.no_result(Outcome::BadInput, &refused)
    })
}

fn verify_cuts(input: &Input, puzzle: &Puzzle, solution: &Solution, report: &mut Report) -> io::Result<()> {
    let (played, goal) = (replay(puzzle, solution), puzzle.goal());
    let line = VerdictLine {
        cuts: played.cuts,
        babies: played.babies.len(),
        left: played.after.tarstuff().count(),
        start: played.start,
        ..VerdictLine::new(input, played.value, played.failure.as_ref().map(|it| (it.step, &it.cause)))
    };
    let outcome = match played.value {
        Some(value) => words::achievement(goal, value),
        None => format!("does not {}; it leaves {}", words::task(goal), words::squares(line.left as u32)),
    };
    line.print(input, &outcome, || show::before_and_after(puzzle, solution, &played), report)
}

fn verify_blobs(
    input: &Input,
    puzzle: &BlobPuzzle,
    solution: &Solution,
    report: &mut Report,
) -> io::Result<()> {
    let played = blobs::replay(puzzle, solution);
    let line = VerdictLine {
        left: played.left.len(),
        ..VerdictLine::new(input, played.value, played.failure.as_ref().map(|it| (it.step, &it.cause)))
    };
    let outcome =
        played.value.map_or_else(|| format!("leaves {}", words::blobs(line.left)), words::extermination);
    line.print(input, &outcome, || show::blobs::replay(puzzle, solution, &played), report)
}

fn verify_turns(input: &Input, puzzle: &TurnPuzzle, keys: &[Key], report: &mut Report) -> io::Result<()> {
    let play = tarstuff_turns::replay(puzzle, keys);
    let (turns, goal) = (play.turns(), puzzle.scene().goal);
    let killer = if let Some(Ending::Died(killer)) = play.ending() { Some(killer) } else { None };
    let failure = match killer {
        Some(killer) => Some((turns as usize, format!("the player dies on turn {turns} to {killer}"))),
        None => (keys.len() > turns as usize)
            .then(|| (turns as usize + 1, "the player has left the room".to_owned())),
    };
    let value = play.value().filter(|_| failure.is_none());
    let victory = play.ending() == Some(Ending::Left) && play.hostile() == 0;
    let line = VerdictLine {
        cuts: play.cuts().iter().map(|squares| squares.len() as u32).sum(),
        babies: play.babies() as usize,
        left: play.left() as usize,
        start: Some(play.start().square),
        turns: Some(TurnFields {
            facing: play.start().facing,
            turns,
            hostile: play.hostile(),
            killed_by: killer.map(|killer| killer.to_string()),
            victory,
        }),
        ..VerdictLine::new(input, value, failure)
    };
    let outcome = value.map_or_else(
        || words::unmet_in_turns(&play, puzzle.scene().max_turns),
        |value| words::achievement_in_turns(goal, value),
    );
    line.print(input, &outcome, || show::turns::before_and_after(puzzle, &play), report)
}

impl<'a> VerdictLine<'a> {
    fn new(input: &'a Input, value: Option<u32>, failure: Option<(usize, impl Display)>) -> Self {
        let (failed_step, reason) = failure.map(|(step, cause)| (step, cause.to_string())).unzip();
        Self {
            name: input.puzzle.name(),
            source: &input.source,
            goal: input.puzzle.goal(),
            legal: failed_step.is_none(),
            meets_goal: value.is_some(),
            value,
            failed_step,
            reason,
            assumptions: input.assumptions.as_ref(),
            ..Self::default()
        }
    }

    /// `outcome` says what the solution does, if it is legal.
    fn print(
        &self,
        input: &Input,
        outcome: &str,
        pictures: impl Fn() -> String,
        report: &mut Report,
    ) -> io::Result<()> {
        if !self.meets_goal {
            report.note(Outcome::Wrong);
        }
        if report.json {
            return report.print_json(self);
        }
        let sentence = match self.failed_step.zip(self.reason.as_ref()) {
            Some((_, cause)) if self.turns.is_some() => format!("{} {cause}.", style("Lost:").red().bold()),
            Some((step, cause)) => format!("{} step {step}: {cause}.", style("Illegal:").red().bold()),
            None if self.meets_goal => format!("{} the solution {outcome}.", style("Legal:").green().bold()),
            None => format!("{} the solution is legal, but {outcome}.", style("Goal not met:").red().bold()),
        };
        report.print(&format!(
            "{}{}{}{sentence}\n\n",
            show::heading(input),
            pictures(),
            show::assumptions(input)
        ))
    }
}
