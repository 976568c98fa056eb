//! Why text cannot be read.

use std::fmt::Display;

/// What is wrong with `.room` text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{}: {cause}", column.map(|column| format!(", column {column}")).unwrap_or_default())]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1, when one symbol is at fault.
    pub column: Option<usize>,
    /// The cause, in words.
    pub cause: String,
}

impl ReadError {
    pub(super) fn on_line(line: usize, cause: impl Display) -> Self {
        Self { line, column: None, cause: cause.to_string() }
    }

    pub(super) fn no_puzzle() -> Self {
        Self::on_line(1, "there is no puzzle here")
    }
}
