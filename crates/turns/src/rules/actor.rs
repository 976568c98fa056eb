//! A monster in play.

use tarstuff_puzzle::turns::{Direction, Species};

use super::elements::{Breed, Terrain};
use super::grid::{Grid, Spot};
use super::site::Site;

/// It stays in the list until the end of the command in which it dies.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(PartialEq, Eq, Hash))]
pub(crate) struct Actor {
    pub(crate) spot: Spot,
    pub(crate) breed: Breed,
    /// North, if its breed has no facing.
    pub(crate) facing: Direction,
    /// An egg's age, or which of the bodies is a serpent's.
    pub(crate) number: u16,
    pub(crate) is_alive: bool,
    /// It has stayed on a hot tile for one turn of haste.
    pub(super) is_warm: bool,
    /// A token has taken this double's sword.
    pub(super) is_disarmed: bool,
    /// The last gaze of this sleeping eye met a hasted player.
    pub(super) has_glimpsed: bool,
    /// This mother was aware in this turn.
    pub(super) is_active: bool,
    /// It does not act in this turn: it has only just appeared, or it is a clone that has died.
    pub(super) is_resting: bool,
    /// The move of its birth. No rule depends on it.
    pub(crate) born: u16,
    /// What a search knows it by, or 0. No rule depends on that either.
    pub(crate) tag: u16,
}

impl Actor {
    pub(super) fn new(spot: Spot, breed: Breed) -> Self {
        Self {
            spot,
            breed,
            facing: Direction::N,
            number: 0,
            is_alive: true,
            is_warm: false,
            is_disarmed: false,
            has_glimpsed: false,
            is_active: false,
            is_resting: false,
            born: 0,
            tag: 0,
        }
    }

    pub(super) fn of(spot: Spot, species: Species) -> Self {
        Self {
            facing: species.facing().unwrap_or_default(),
            number: if let Species::Egg(age) = species { age.into() } else { 0 },
            ..Self::new(spot, Breed::of(species))
        }
    }

    /// Whether this double has its sword.
    pub(crate) fn is_armed(self, sites: &Grid<Site>) -> bool {
        self.is_alive && !self.is_disarmed && sites[self.spot].terrain != Terrain::Oremites
    }

    pub(crate) fn species(self) -> Species {
        if self.breed == Breed::Egg {
            return Species::Egg(self.number as u8);
        }
        Species::from(self.breed).turned_to(self.facing)
    }
}
