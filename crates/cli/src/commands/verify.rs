//! `tarstuff verify`

use std::io;

use console::style;
use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::{Played, VerifyLine};
use tarstuff_puzzle::printable;

use super::for_each_input;
use crate::args::Verify;
use crate::report::{Exit, Report};
use crate::show;

pub(crate) fn verify(args: &Verify, report: &mut Report) -> io::Result<()> {
    let mut selection = args.inputs.choices.selection();
    selection.wants_demos = args.solution.is_none();
    selection.wants_game_room = !report.json;
    selection.fit(args.solution.as_ref());
    for_each_input(&args.inputs.paths, &selection, report, |input, report| {
        let input = match input {
            Ok(input) => input,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        let (line, played) = match VerifyLine::of(&input, args.solution.as_ref()) {
            Ok(verified) => verified,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        if !line.meets_goal {
            report.note(Exit::Wrong);
        }
        if report.json { report.print_json(&line) } else { report.print(&describe(&input, &line, &played)) }
    })
}

fn describe(input: &Input, line: &VerifyLine, played: &Played) -> String {
    let pictures = match played {
        Played::Cuts(puzzle, solution, played) => show::before_and_after(puzzle, solution, played),
        Played::Blobs(puzzle, solution, played) => show::blobs::replay(puzzle, solution, played),
        Played::Turns(puzzle, play) => show::turns::before_and_after(puzzle, play),
    };
    let outcome = printable(&line.outcome);
    let sentence = match line.failed_step.zip(line.reason.as_ref()) {
        Some((_, cause)) if line.is_refused() => format!("{} {cause}.", style("Refused:").red().bold()),
        Some((_, cause)) if matches!(played, Played::Turns(_, play) if play.ending().is_some()) => {
            format!("{} {cause}.", style("Lost:").red().bold())
        }
        Some((step, cause)) => format!("{} step {step}: {cause}.", style("Illegal:").red().bold()),
        None if line.meets_goal => format!("{} the solution {outcome}.", style("Legal:").green().bold()),
        None => format!("{} the solution is legal, but {outcome}.", style("Goal not met:").red().bold()),
    };
    let heading = show::heading(input) + &show::game_room(input);
    format!("{heading}{pictures}{}{sentence}\n\n", show::assumptions(input))
}
