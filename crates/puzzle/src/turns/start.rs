//! A place to stand, with a facing.

use std::fmt;

use super::keys::Direction;
use crate::Square;

/// Where the player stands, and where the sword points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Start {
    /// The player's square.
    pub square: Square,
    /// The sword is on the next square this way.
    pub facing: Direction,
}

impl Start {
    /// The square of the sword.
    #[doc(hidden)]
    pub const fn sword(self) -> Square {
        let (dx, dy) = self.facing.step();
        self.square.offset(dx, dy)
    }

    /// Each of these squares, with each facing.
    pub fn facing_any_way(squares: &[Square]) -> Vec<Self> {
        squares.iter().flat_map(|&square| Direction::ALL.map(|facing| Self { square, facing })).collect()
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} facing {}", self.square, self.facing)
    }
}
