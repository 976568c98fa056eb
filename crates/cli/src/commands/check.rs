//! `tarstuff check`

use std::io::{self, Read};
use std::path::Path;

use console::style;
use serde::Serialize;
use tarstuff_proof::{Certificate, Explanation};
use tarstuff_puzzle::{AnyPuzzle, printable};

use crate::args::Check;
use crate::files::{Found, open_all};
use crate::folder::CERTIFICATE;
use crate::input;
use crate::report::{Outcome, Report};
use crate::show::{self, words};

#[derive(Serialize)]
struct VerdictLine<'a> {
    file: &'a str,
    valid: bool,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Vec<&'a String>>,
}

/// The puzzles of `--puzzle`, one of which each certificate must be about.
struct Subjects<'a> {
    file: &'a Path,
    puzzles: Vec<AnyPuzzle>,
}

pub(crate) fn check(args: &Check, report: &mut Report) -> io::Result<()> {
    let subjects = args.puzzle.as_deref().map(|file| Subjects::read(file, args, report)).transpose()?;
    for Found { label, reader } in open_all(&args.paths, &[CERTIFICATE]) {
        let (verdict, outcome) = match reader {
            Ok(reader) => (judge(reader, subjects.as_ref()), Outcome::Wrong),
            Err(error) => (Err(format!("it cannot be read: {error}")), Outcome::BadInput),
        };
        match verdict {
            Ok(certificate) => {
                accept(&label, &certificate, args.explain.then(|| certificate.explain()), report)?
            }
            Err(reason) => {
                report.note(outcome);
                refuse(&label, &reason, report)?;
            }
        }
    }
    Ok(())
}

impl<'a> Subjects<'a> {
    fn read(file: &'a Path, args: &Check, report: &mut Report) -> io::Result<Self> {
        let mut puzzles = Vec::new();
        input::for_each(&[file.to_owned()], &args.choices.selection(), |input| {
            match input {
                Ok(input) => puzzles.push(input.puzzle),
                Err(bad) => report.error(Outcome::BadInput, bad.message),
            }
            io::Result::Ok(())
        })?;
        Ok(Self { file, puzzles })
    }
}

fn judge(reader: impl Read, subjects: Option<&Subjects>) -> Result<Certificate, String> {
    let certificate = Certificate::read(reader).map_err(|refusal| refusal.to_string())?;
    if let Some(Subjects { file, puzzles }) = subjects
        && !puzzles.iter().any(|puzzle| certificate.is_about(puzzle))
    {
        let file = file.display();
        if let AnyPuzzle::Blobs(_) = certificate.puzzle {
            return Err(format!("it is about no puzzle in {file}: the blobs differ"));
        }
        return Err(format!(
            "it is about no puzzle in {file}: the room, the goal, the targets or the starts differ"
        ));
    }
    certificate.check().map_err(|refusal| refusal.to_string())?;
    Ok(certificate)
}

fn accept(
    file: &str,
    certificate: &Certificate,
    explanation: Option<Explanation>,
    report: &Report,
) -> io::Result<()> {
    let reason =
        format!("{}: {}", certificate.claim.status, words::claim(&certificate.puzzle, &certificate.claim));
    if report.json {
        let explanation =
            explanation.as_ref().map(|it| [&it.summary].into_iter().chain(&it.paragraphs).collect());
        return report.print_json(&VerdictLine { file, valid: true, reason: &reason, explanation });
    }
    let explained = explanation.map(|it| show::explanation(&certificate.puzzle, &it)).unwrap_or_default();
    report.print(&format!("{}: {} ({reason})\n{explained}", printable(file), style("valid").green().bold()))
}

fn refuse(file: &str, reason: &str, report: &Report) -> io::Result<()> {
    if report.json {
        return report.print_json(&VerdictLine { file, valid: false, reason, explanation: None });
    }
    report.print(&format!(
        "{}: {} ({})\n",
        printable(file),
        style("not valid").red().bold(),
        printable(reason)
    ))
}
