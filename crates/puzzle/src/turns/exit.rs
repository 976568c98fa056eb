//! A choice of where the player must leave a room.

use std::fmt;
use std::str::FromStr;

use super::keys::Side;
use crate::Square;
use crate::text::{NotationError, serde_as_text};

/// Some of the ways out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// The stairs, or the run of edge squares, that has this square.
    At(Square),
    /// Every way over this edge.
    Over(Side),
    /// Any stairs.
    Stairs,
    /// Every way but the one by which the player came in.
    Other,
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(square) => square.fmt(f),
            Self::Over(side) => side.direction().fmt(f),
            Self::Stairs => f.write_str("stairs"),
            Self::Other => f.write_str("other"),
        }
    }
}

impl FromStr for Exit {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match text.trim().to_lowercase().as_str() {
            "stairs" => Ok(Self::Stairs),
            "other" => Ok(Self::Other),
            word => (word.parse().map(Self::Over))
                .or_else(|_| word.parse().map(Self::At))
                .map_err(|_| NotationError::new(text, "a way out: a square, N, E, S, W, stairs or other")),
        }
    }
}

serde_as_text!(Exit);
