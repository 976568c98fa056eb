//! `tarstuff verify`

use std::io;

use console::style;
use serde::Serialize;
use tarstuff_hold::Assumptions;
use tarstuff_proof::{Replay, replay};
use tarstuff_puzzle::{Goal, Solution, Square};

use super::for_each_input;
use crate::args::Verify;
use crate::input::{BadInput, Input};
use crate::report::{Outcome, Report};
use crate::show::{self, words};

#[derive(Serialize)]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    assumptions: Option<&'a Assumptions>,
}

pub(crate) fn verify(args: &Verify, report: &mut Report) -> io::Result<()> {
    for_each_input(&args.inputs, report, |input, report| {
        let played = input.and_then(|input| Ok((play(&input, args.solution.as_ref())?, input)));
        let ((solution, replay), input) = match played {
            Ok(played) => played,
            Err(bad) => return report.no_result(Outcome::BadInput, &bad),
        };
        if replay.value.is_none() {
            report.note(Outcome::Wrong);
        }
        if report.json {
            return report.print_json(&verdict_line(&input, &replay));
        }
        let pictures = show::before_and_after(&input.puzzle, &solution, &replay);
        let sentence = sentence(input.puzzle.goal(), &replay);
        report.print(&format!(
            "{}{pictures}{}{sentence}\n\n",
            show::heading(&input),
            show::assumptions(&input)
        ))
    })
}

fn play(input: &Input, given: Option<&Solution>) -> Result<(Solution, Replay), BadInput> {
    let solution = given.or(input.puzzle.solution());
    let solution =
        solution.ok_or_else(|| input.refuse("it has no solution: line; give one with --solution"))?;
    Ok((solution.clone(), replay(&input.puzzle, solution)))
}

fn verdict_line<'a>(input: &'a Input, replay: &Replay) -> VerdictLine<'a> {
    VerdictLine {
        name: input.puzzle.name(),
        source: &input.source,
        goal: input.puzzle.goal(),
        legal: replay.failure.is_none(),
        meets_goal: replay.value.is_some(),
        value: replay.value,
        cuts: replay.cuts,
        babies: replay.babies.len(),
        left: replay.after.tarstuff().count(),
        start: replay.start,
        failed_step: replay.failure.as_ref().map(|failure| failure.step),
        reason: replay.failure.as_ref().map(|failure| failure.cause.to_string()),
        assumptions: input.assumptions.as_ref(),
    }
}

fn sentence(goal: Goal, replay: &Replay) -> String {
    match (&replay.failure, replay.value) {
        (Some(failure), _) => format!("{} {failure}.", style("Illegal:").red().bold()),
        (None, Some(value)) => {
            format!("{} the solution {}.", style("Legal:").green().bold(), words::achievement(goal, value))
        }
        (None, None) => format!(
            "{} the solution is legal, but does not {}; it leaves {}.",
            style("Goal not met:").red().bold(),
            words::task(goal),
            words::squares(replay.after.tarstuff().count() as u32)
        ),
    }
}
