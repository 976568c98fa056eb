//! The limits of a room, and why one is refused.

use super::tile::Kind;
use crate::{Goal, Square};

/// The most squares along one side of a room.
pub const MAX_SIDE: usize = 128;
pub(super) const MAX_SWORDS: u8 = 4;

/// Why a [`Setup`](crate::Setup) is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum SetupError {
    #[error("the room is {width}x{height}, but each side must be 1 to {MAX_SIDE} squares")]
    Size { width: usize, height: usize },
    #[error("the {1} at {0} is unstable: it is part of no 2x2 block of {1}")]
    Unstable(Square, Kind),
    #[error("the target {0} is outside the room")]
    TargetOutside(Square),
    #[error("the player cannot start at {0}, which is not free floor in the room")]
    BlockedStart(Square),
    #[error("the goal {0} needs a target, and the room has none")]
    NoTargets(Goal),
    #[error("the goal reach needs a player, and the room has no @ and no starts")]
    NoPlayer,
    #[error("there must be 1 to {MAX_SWORDS} swords, not {0}")]
    Swords(u8),
    #[error("the goal {0} is only for the turn model")]
    TurnGoal(Goal),
    #[error("there is no tarstuff, switcher or bomb at {0} to forbid")]
    NothingToForbid(Square),
}

pub(crate) fn check_size(width: usize, height: usize) -> Result<(), SetupError> {
    if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
        return Err(SetupError::Size { width, height });
    }
    Ok(())
}
