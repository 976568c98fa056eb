//! Why a puzzle has no result.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::input::{BadInput, Input};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ErrorLine {
    pub name: String,
    pub source: String,
    status: OnlyStatus,
    /// The place and the cause.
    pub error: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OnlyStatus {
    Error,
}

impl ErrorLine {
    /// The puzzle cannot be read, or does not suit the task.
    pub fn new(bad: &BadInput) -> Self {
        Self::of(&bad.name, &bad.source, bad.message.clone())
    }

    /// The puzzle is sound, and the program failed on it.
    pub fn fault(input: &Input, cause: impl Display) -> Self {
        Self::of(input.puzzle.name(), &input.source, format!("{}: {cause}", input.source))
    }

    pub fn of(name: &str, source: &str, error: String) -> Self {
        Self { name: name.to_owned(), source: source.to_owned(), status: OnlyStatus::Error, error }
    }
}
