//! How a visit to a room ends.

use std::fmt;

use tarstuff_puzzle::turns::Species;

/// How a visit to a room ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The player died.
    Died(Killer),
    /// The player left, over an edge or by the stairs.
    Left,
}

/// What killed the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Killer {
    /// A monster, or its sword.
    Monster(Species),
    /// A bomb.
    Blast,
}

impl fmt::Display for Killer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Monster(species) if species.is_hostile() => write!(f, "a {species}"),
            Self::Monster(double) => write!(f, "a {double}'s sword"),
            Self::Blast => write!(f, "a blast"),
        }
    }
}
