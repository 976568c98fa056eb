//! Standard output, standard error and the exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use console::style;
use serde::Serialize;
use tarstuff_jobs::input::{BadInput, Input};
use tarstuff_jobs::lines::ErrorLine;
use tarstuff_puzzle::printable;

/// How a run went. A later one here overrides an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Success,
    LimitHit,
    Wrong,
    BadInput,
}

/// What a command has to say.
pub(crate) struct Report {
    pub(crate) json: bool,
    exit: Exit,
}

impl Report {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, exit: Exit::Success }
    }

    pub(crate) fn note(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self.exit {
            Exit::Success => 0,
            Exit::Wrong => 1,
            Exit::BadInput => 2,
            Exit::LimitHit => 3,
        })
    }

    /// Prints text in which the caller has made users' words `printable`.
    pub(crate) fn print(&self, text: &str) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
        written.map_err(|error| io::Error::new(error.kind(), format!("standard output: {error}")))
    }

    pub(crate) fn print_json(&self, line: &impl Serialize) -> io::Result<()> {
        self.print_json_text(&serde_json::to_string(line)?)
    }

    pub(crate) fn print_json_text(&self, line: &str) -> io::Result<()> {
        self.print(&(escape_controls(line) + "\n"))
    }

    pub(crate) fn warn(&self, message: impl Display) {
        complain(style("warning:").yellow(), message);
    }

    pub(crate) fn error(&mut self, exit: Exit, message: impl Display) {
        self.note(exit);
        complain(style("error:").red(), message);
    }

    /// Reports a puzzle that has no result, in the place where its result would be.
    pub(crate) fn no_result(&mut self, exit: Exit, bad: &BadInput) -> io::Result<()> {
        self.error_line(exit, &ErrorLine::new(bad))
    }

    /// The same where the puzzle is sound, and the program failed on it.
    pub(crate) fn fault(&mut self, input: &Input, cause: impl Display) -> io::Result<()> {
        self.error_line(Exit::Wrong, &ErrorLine::fault(input, cause))
    }

    fn error_line(&mut self, exit: Exit, line: &ErrorLine) -> io::Result<()> {
        self.error(exit, &line.error);
        if self.json { self.print_json(line) } else { Ok(()) }
    }
}

fn complain(label: console::StyledObject<&str>, message: impl Display) {
    let line = format!("{} {}\n", label.bold().for_stderr(), printable(&message.to_string()));
    // With standard error closed, there is nobody left to tell.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// JSON escapes only the first 32 control characters, and terminals obey more than those.
fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        if c < '\u{7f}' || printable(&c.to_string()).starts_with(c) {
            escaped.push(c);
        } else {
            escaped += &format!("\\u{:04x}", u32::from(c));
        }
    }
    escaped
}
