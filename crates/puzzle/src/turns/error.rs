//! Why a room of the turn model makes no sense.

use super::elements::Species;
use super::exit::Exit;
use crate::{SetupError, Square};

/// The most turns that a puzzle may allow.
pub const MAX_TURNS: u32 = 10_000;

/// Why a [`Scene`](super::Scene) is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum SceneError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the turn model needs a player, and the room has no start")]
    NoPlayer,
    #[error("{0} is outside the room")]
    Outside(Square),
    #[error("two stand on {0}")]
    Crowded(Square),
    #[error("there is no {1} at {0}")]
    Missing(Square, &'static str),
    #[error("the exit {0} is not just outside an edge of the room")]
    Exit(Square),
    #[error("the turn model has mimics in place of a number of swords; list them under monsters")]
    Swords,
    /// It no longer occurs.
    #[error("squares can be forbidden only in the cut model")]
    Forbid,
    #[error("a mother gives babies without end, so most-babies needs a most number of turns: --max-turns")]
    Endless,
    #[error("the most turns must be at most {MAX_TURNS}, not {0}")]
    MaxTurns(u32),
    #[error("the serpent at {0} needs a body: one or more squares, each straight beside the one before")]
    Body(Square),
    #[error("the egg at {0} is older than {ripe}", ripe = Species::RIPE)]
    Age(Square),
    #[error("at {0}, only a mirror can cover anything, and only a fuse, a token or a scroll")]
    Covered(Square),
    #[error("a {1} needs a square with nothing else on it, and {0} is not one")]
    Taken(Square, &'static str),
    #[error("the turn model has no seep in a room with a brain")]
    SeepWithBrain,
    #[error("there is no tarstuff, orb, plate, potion, token or bomb at {0} to forbid")]
    NothingToForbid(Square),
    #[error("only the goal win leaves the room; choose that goal, or no way out")]
    Staying,
    #[error("\"{0}\" names no way out of the room; give a square of its stairs or of an open edge")]
    NoSuchExit(Exit),
}
