//! What can be wrong with a hold or with one of its rooms.

use std::fmt::Display;

/// For someone who gives one of the game's other files.
#[doc(hidden)]
pub const HOW_TO_EXPORT: &str = "The game's .dat and .player files cannot be read: \
    export the hold from the game as a .hold file, and give that";

/// Why a hold, or one room of it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line} of its XML: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct HoldError {
    /// The line of the inflated XML, from 1, if one is at fault.
    pub line: Option<usize>,
    /// The cause, in words.
    pub cause: String,
}

impl HoldError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub(crate) fn on_line(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }
}
