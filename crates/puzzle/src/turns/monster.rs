//! Monsters: where they stand, which way they face, and their names.

use std::fmt;

use super::elements::Species;
use super::keys::Direction;
use super::start::Start;
use crate::Square;
use crate::text::{NotationError, plain_name};

/// A monster and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    /// What it is.
    pub species: Species,
    /// Where it stands.
    pub square: Square,
}

impl Monster {
    /// Where it stands and faces, if it is a double of the player, and so has a sword.
    #[doc(hidden)]
    pub fn sword_bearer(self) -> Option<Start> {
        let facing = self.species.facing().filter(|_| !self.species.is_hostile())?;
        Some(Start { square: self.square, facing })
    }
}

impl Species {
    /// The greatest age of an egg.
    #[doc(hidden)]
    pub const RIPE: u8 = 3;

    /// Whether it must die for the room to be conquered.
    pub const fn is_hostile(self) -> bool {
        self.entry().is_hostile
    }

    /// The way that it faces, if that matters.
    #[doc(hidden)]
    pub const fn facing(self) -> Option<Direction> {
        match self {
            Self::Mimic(facing)
            | Self::Clone(facing)
            | Self::Decoy(facing)
            | Self::Eye(facing)
            | Self::AwakeEye(facing) => Some(facing),
            Self::Baby(_)
            | Self::Mother(_)
            | Self::Roach
            | Self::Queen
            | Self::Egg(_)
            | Self::Wraithwing
            | Self::Spider
            | Self::Goblin
            | Self::Brain
            | Self::Serpent
            | Self::Wubba
            | Self::Seep
            | Self::Golem
            | Self::Rubble => None,
        }
    }

    /// The same monster facing this way, if it has a facing.
    #[doc(hidden)]
    pub const fn turned_to(self, facing: Direction) -> Self {
        match self {
            Self::Mimic(_) => Self::Mimic(facing),
            Self::Clone(_) => Self::Clone(facing),
            Self::Decoy(_) => Self::Decoy(facing),
            Self::Eye(_) => Self::Eye(facing),
            Self::AwakeEye(_) => Self::AwakeEye(facing),
            Self::Baby(_)
            | Self::Mother(_)
            | Self::Roach
            | Self::Queen
            | Self::Egg(_)
            | Self::Wraithwing
            | Self::Spider
            | Self::Goblin
            | Self::Brain
            | Self::Serpent
            | Self::Wubba
            | Self::Seep
            | Self::Golem
            | Self::Rubble => self,
        }
    }

    /// Reads a name such as `tar-mother` or `tarmother`. It needs a facing if it has one.
    pub(crate) fn named(name: &str, facing: Option<Direction>) -> Result<Self, NotationError> {
        let typed = plain_name(name).replace('-', "");
        let is_meant =
            |species: &&Self| species.entry().id() == typed || species.entry().name.replace(' ', "") == typed;
        let Some(&species) = Self::LISTED.iter().find(is_meant) else {
            return Err(NotationError::new(name, "a monster of the turn model, such as roach or tar mother"));
        };
        match (species.facing(), facing) {
            (Some(_), Some(facing)) => Ok(species.turned_to(facing)),
            (None, None) => Ok(species),
            (Some(_), None) => Err(NotationError::new(name, "complete without its facing, such as N")),
            (None, Some(_)) => Err(NotationError::new(name, "a monster with a facing; leave that out")),
        }
    }
}

impl fmt::Display for Species {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.entry().name)
    }
}
