//! What the player can do next.

use tarstuff_puzzle::turns::{Command, Key};

use super::grid::Spot;
use super::layout::Layout;

/// One command, as the rules and the searches keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Press(Key),
    Place(Spot),
    SwitchTo(Spot),
}

impl Input {
    /// `None` if it names a square outside the room.
    pub(crate) fn of(command: Command, layout: &Layout) -> Option<Self> {
        match command {
            Command::Press(key) => Some(Self::Press(key)),
            Command::Place(square) => layout.spot_inside(square).map(Self::Place),
            Command::SwitchTo(square) => layout.spot_inside(square).map(Self::SwitchTo),
            other => unreachable!("the rules do not know the command {other}"),
        }
    }

    pub(crate) fn command(self, layout: &Layout) -> Command {
        match self {
            Self::Press(key) => Command::Press(key),
            Self::Place(spot) => Command::Place(layout.square(spot)),
            Self::SwitchTo(spot) => Command::SwitchTo(layout.square(spot)),
        }
    }
}
