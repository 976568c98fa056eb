//! `tarstuff check`

use std::io::{self, ErrorKind};
use std::path::Path;

use console::style;
use tarstuff_jobs::files::{Found, open_all};
use tarstuff_jobs::folder::CERTIFICATE;
use tarstuff_jobs::input;
use tarstuff_jobs::lines::CheckLine;
use tarstuff_puzzle::{AnyPuzzle, printable};

use crate::args::Check;
use crate::report::{Exit, Report};
use crate::show;

pub(crate) fn check(args: &Check, report: &mut Report) -> io::Result<()> {
    let subjects = args.puzzle.as_deref().map(|file| subjects(file, args, report)).transpose()?;
    let subjects = subjects.as_ref().map(|(name, puzzles)| (name.as_str(), puzzles.as_slice()));
    for Found { label, reader } in open_all(&args.paths, &[CERTIFICATE]) {
        let (line, if_refused) = match reader {
            Ok(reader) => (CheckLine::of(&label, reader, subjects, args.explain), Exit::Wrong),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                (CheckLine::refused(&label, error.to_string()), Exit::Wrong)
            }
            Err(error) => (CheckLine::refused(&label, format!("it cannot be read: {error}")), Exit::BadInput),
        };
        if !line.valid {
            report.note(if_refused);
        }
        if report.json { report.print_json(&line)? } else { report.print(&describe(&line))? }
    }
    Ok(())
}

/// The name and the puzzles of `--puzzle`.
fn subjects(file: &Path, args: &Check, report: &mut Report) -> io::Result<(String, Vec<AnyPuzzle>)> {
    let mut puzzles = Vec::new();
    input::for_each(&[file.to_owned()], &args.choices.selection(), |input| {
        match input {
            Ok(input) => puzzles.push(input.puzzle),
            Err(bad) => report.error(Exit::BadInput, bad.message),
        }
        io::Result::Ok(())
    })?;
    Ok((file.display().to_string(), puzzles))
}

fn describe(line: &CheckLine) -> String {
    let verdict = if line.valid { style("valid").green() } else { style("not valid").red() };
    let explained = line.explained.as_ref().map(|(puzzle, why)| show::explanation(puzzle, why));
    let file = printable(&line.file);
    let reason = printable(&line.reason);
    format!("{file}: {} ({reason})\n{}", verdict.bold(), explained.unwrap_or_default())
}
