//! The puzzles that a command is given, and the warnings about them.

use std::io;
use std::path::PathBuf;

use tarstuff_jobs::input::{self, BadInput, Input, Selection};
use tarstuff_jobs::words;

use crate::report::Report;

pub(super) const NO_TARSTUFF: &str = "no room has any tarstuff";

/// Visits every input, and warns if there is none, which would otherwise pass in silence.
pub(super) fn for_each_input(
    paths: &[PathBuf],
    selection: &Selection,
    report: &mut Report,
    mut visit: impl FnMut(Result<Input, BadInput>, &mut Report) -> io::Result<()>,
) -> io::Result<()> {
    let mut found = false;
    input::for_each(paths, selection, |input| {
        found = true;
        if let Some(bare) = input.as_ref().ok().filter(|input| input.lacks_tarstuff()) {
            report.warn(words::no_tarstuff(&bare.source));
        }
        visit(input, report)
    })?;
    if !found {
        report.warn(NO_TARSTUFF);
    }
    Ok(())
}
