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
    /// A forbidden square was cut or used. The game would go on, but the play is no solution.
    Forbidden,
}

/// What killed the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Killer {
    /// A monster, or its sword.
    Monster(Species),
    /// A bomb.
    Blast,
    /// A hot tile.
    Heat,
    /// The death of a clone, which ends the game as the player's own does.
    LostClone,
}

impl Ending {
    pub(crate) fn is_loss(self) -> bool {
        self != Self::Left
    }
}

impl fmt::Display for Killer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Monster(Species::Eye(_) | Species::AwakeEye(_)) => write!(f, "an evil eye"),
            Self::Monster(species) if species.is_hostile() => write!(f, "a {species}"),
            Self::Monster(double) => write!(f, "a {double}'s sword"),
            Self::Blast => write!(f, "a blast"),
            Self::Heat => write!(f, "a hot tile"),
            Self::LostClone => write!(f, "the death of a clone"),
        }
    }
}
