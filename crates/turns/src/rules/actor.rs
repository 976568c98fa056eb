//! A monster in play.

use tarstuff_puzzle::turns::{Direction, Species};

use super::elements::Breed;
use super::grid::Spot;

/// It stays in the list until the end of the command in which it dies.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(PartialEq, Eq, Hash))]
pub(crate) struct Actor {
    pub(crate) spot: Spot,
    pub(crate) breed: Breed,
    /// North, if its breed has no facing.
    pub(crate) facing: Direction,
    pub(crate) is_alive: bool,
    /// The move of its birth. No rule depends on it.
    pub(crate) born: u16,
}

impl Actor {
    pub(super) fn new(spot: Spot, breed: Breed) -> Self {
        Self { spot, breed, facing: Direction::N, is_alive: true, born: 0 }
    }

    pub(super) fn of(spot: Spot, species: Species) -> Self {
        Self { facing: species.facing().unwrap_or_default(), ..Self::new(spot, Breed::of(species)) }
    }

    pub(crate) fn species(self) -> Species {
        Species::from(self.breed).turned_to(self.facing)
    }
}
