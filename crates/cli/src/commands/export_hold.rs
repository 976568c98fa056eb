//! `tarstuff export --out FILE.hold`

use std::io;
use std::path::{Path, PathBuf};

use tarstuff_hold::{NewLevel, write_hold};
use tarstuff_jobs::draft::{Draft, cannot_write};
use tarstuff_jobs::input::{BadInput, Input};
use tarstuff_jobs::words;
use tarstuff_puzzle::printable;

use super::for_each_input;
use crate::args::Export;
use crate::report::{Exit, Report};

pub(super) fn export_hold(args: &Export, path: &Path, report: &mut Report) -> io::Result<()> {
    if is_among(path, &args.inputs.paths) {
        return Err(io::Error::other(format!(
            "{}: it is among the inputs, and would be replaced; give --out another file",
            path.display()
        )));
    }
    let levels = levels(args, report)?;
    if levels.is_empty() {
        return Err(io::Error::other(format!(
            "{}: not written, since there is no room for it",
            path.display()
        )));
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut bytes = Vec::new();
    write_hold(&name, &levels, &mut bytes).map_err(|error| cannot_write(path, &error))?;
    Draft::of(path.to_owned(), &bytes)?.finish()?;

    let demos = levels.iter().filter(|level| level.has_demo()).count();
    let path = printable(&path.display().to_string());
    report.print(&format!("{path}: {}, {demos} with a demo\n", words::puzzles(levels.len())))
}

/// Whether the file is one of the inputs, or lies in a folder that is.
fn is_among(path: &Path, inputs: &[PathBuf]) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    inputs.iter().filter_map(|input| input.canonicalize().ok()).any(|input| path.starts_with(input))
}

fn levels(args: &Export, report: &mut Report) -> io::Result<Vec<NewLevel>> {
    let mut selection = args.inputs.choices.selection();
    selection.after = args.after.chosen();
    selection.fit(args.solution.as_ref());
    // This also brings a hold's rooms in the turn model, with their doors and monsters.
    selection.all_rooms = true;

    let mut levels = Vec::new();
    let mut has_rooms_of_hold = false;
    let mut first_dead_end = None;
    for_each_input(&args.inputs.paths, &selection, report, |input, report| {
        let (input, level) = match input.and_then(|input| with_level(args, input)) {
            Ok(both) => both,
            Err(bad) => return report.no_result(Exit::BadInput, &bad),
        };
        for warning in words::lost_on_reading(&input).iter().chain(level.warnings()) {
            report.warn(format!("{}: {warning}", input.source));
        }
        has_rooms_of_hold |= input.assumptions.is_some();
        if !level.has_way_out() {
            first_dead_end.get_or_insert((input.source, levels.len()));
        }
        levels.push(level);
        Ok(())
    })?;

    if has_rooms_of_hold {
        report.warn(
            "each room of a hold becomes a level of its own, without its looks, lights, texts and checkpoints; \
             its demo comes along only from a .demo file or --solution",
        );
    }
    if let Some((source, _)) = first_dead_end.filter(|&(_, index)| index + 1 < levels.len()) {
        report
            .warn(format!("{source}: it has no way out, so only the game's editor gets to the later levels"));
    }
    Ok(levels)
}

fn with_level(args: &Export, input: Input) -> Result<(Input, NewLevel), BadInput> {
    let solution = args.solution.as_ref().or(input.puzzle.solution());
    let level = NewLevel::new(&input.puzzle, solution).map_err(|error| input.refuse(error))?;
    Ok((input, level))
}
