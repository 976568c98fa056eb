//! One file a command.

mod check;
mod export;
mod rooms;
mod solve;
mod verify;

use std::io;

pub(crate) use check::check;
pub(crate) use export::export;
pub(crate) use rooms::rooms;
pub(crate) use solve::solve;
pub(crate) use verify::verify;

use crate::args::Inputs;
use crate::input::{self, BadInput, Input};
use crate::report::Report;

const NO_TARSTUFF: &str = "no room has any tarstuff";

/// Visits every input, and warns if there is none, which would otherwise pass in silence.
fn for_each_input(
    inputs: &Inputs,
    report: &mut Report,
    mut visit: impl FnMut(Result<Input, BadInput>, &mut Report) -> io::Result<()>,
) -> io::Result<()> {
    let mut found = false;
    input::for_each(&inputs.paths, &inputs.choices.selection(), |input| {
        found = true;
        visit(input, report)
    })?;
    if !found {
        report.warn(NO_TARSTUFF);
    }
    Ok(())
}
