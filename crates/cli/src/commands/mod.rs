//! One file a command.

mod audit;
mod batch;
mod check;
mod demos;
mod export;
mod help;
mod keys;
mod render;
mod replay;
mod rooms;
mod serve;
mod solve;
mod verify;
mod worker;

use std::io;
use std::path::PathBuf;

use tarstuff_jobs::input::{self, BadInput, Input, Selection};

pub(crate) use audit::audit;
pub(crate) use batch::batch;
pub(crate) use check::check;
pub(crate) use export::export;
pub(crate) use help::{completions, man};
pub(crate) use keys::keys;
pub(crate) use render::render;
pub(crate) use replay::replay;
pub(crate) use rooms::rooms;
pub(crate) use serve::serve;
pub(crate) use solve::solve;
pub(crate) use verify::verify;
pub(crate) use worker::worker;

use crate::report::Report;

const NO_TARSTUFF: &str = "no room has any tarstuff";

/// Visits every input, and warns if there is none, which would otherwise pass in silence.
fn for_each_input(
    paths: &[PathBuf],
    selection: &Selection,
    report: &mut Report,
    mut visit: impl FnMut(Result<Input, BadInput>, &mut Report) -> io::Result<()>,
) -> io::Result<()> {
    let mut found = false;
    input::for_each(paths, selection, |input| {
        found = true;
        visit(input, report)
    })?;
    if !found {
        report.warn(NO_TARSTUFF);
    }
    Ok(())
}
