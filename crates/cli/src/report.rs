//! Standard output, standard error and the exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use console::style;
use serde::Serialize;
use tarstuff_jobs::input::BadInput;
use tarstuff_jobs::lines::ErrorLine;
use tarstuff_puzzle::printable;

/// How a run went. A later one here overrides an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Success,
    LimitHit,
    Wrong,
    BadInput,
}

/// What a command has to say.
pub(crate) struct Report {
    pub(crate) json: bool,
    outcome: Outcome,
}

impl Report {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, outcome: Outcome::Success }
    }

    pub(crate) fn note(&mut self, outcome: Outcome) {
        self.outcome = self.outcome.max(outcome);
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self.outcome {
            Outcome::Success => 0,
            Outcome::Wrong => 1,
            Outcome::BadInput => 2,
            Outcome::LimitHit => 3,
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

    pub(crate) fn error(&mut self, outcome: Outcome, message: impl Display) {
        self.note(outcome);
        complain(style("error:").red(), message);
    }

    /// Reports a puzzle that has no result, in the place where its result would be.
    pub(crate) fn no_result(&mut self, outcome: Outcome, bad: &BadInput) -> io::Result<()> {
        self.error(outcome, &bad.message);
        if !self.json {
            return Ok(());
        }
        self.print_json(&ErrorLine::new(bad))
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
