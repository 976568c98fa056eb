//! `tarstuff replay`

use std::io;

use tarstuff_jobs::input::Selection;
use tarstuff_puzzle::{AnyPuzzle, Solution};
use tarstuff_turns::Trace;

use super::for_each_input;
use crate::args::Replay;
use crate::report::{Outcome, Report};

pub(crate) fn replay(args: &Replay, report: &mut Report) -> io::Result<()> {
    for_each_input(&args.paths, &Selection::default(), report, |input, report| {
        let input = match input {
            Ok(input) => input,
            Err(bad) => return report.no_result(Outcome::BadInput, &bad),
        };
        match (&input.puzzle, input.puzzle.solution().and_then(Solution::commands)) {
            (AnyPuzzle::Turns(puzzle), Some(commands)) => report.print_json(&Trace::new(puzzle, &commands)),
            _ => report.no_result(Outcome::BadInput, &input.refuse("it has no commands to replay")),
        }
    })
}
