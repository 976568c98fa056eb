//! `tarstuff replay`

use std::io;

use tarstuff_jobs::input::{BadInput, Input, Selection};
use tarstuff_jobs::words;
use tarstuff_puzzle::{AnyPuzzle, Solution};
use tarstuff_turns::{Trace, replay_commands};

use super::for_each_input;
use crate::args::Replay;
use crate::report::{Exit, Report};

pub(crate) fn replay(args: &Replay, report: &mut Report) -> io::Result<()> {
    for_each_input(&args.paths, &Selection::default(), report, |input, report| {
        let input = match input {
            Ok(input) => input,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        match trace(&input) {
            Ok(trace) => report.print_json(&trace),
            Err(bad) => report.no_result(Exit::BadInput, &bad),
        }
    })
}

fn trace(input: &Input) -> Result<Trace, BadInput> {
    let commands = input.puzzle.solution().and_then(Solution::commands);
    let (AnyPuzzle::Turns(puzzle), Some(commands)) = (&input.puzzle, commands) else {
        return Err(input.refuse("it has no commands to replay"));
    };
    match words::refused_command(&replay_commands(puzzle, &commands), &commands) {
        Some((step, cause)) => Err(input.refuse(format!("command {step} is illegal: {cause}"))),
        None => Ok(Trace::new(puzzle, &commands)),
    }
}
