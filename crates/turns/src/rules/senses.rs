//! What a monster knows of the player, and whom it goes for.

use super::elements::{Breed, Double};
use super::grid::Spot;
use super::turn::Turn;

/// Within this distance a monster senses even an invisible player, and is drawn by a decoy.
pub(super) const SMELL_RANGE: u32 = 5;

impl Turn<'_> {
    /// Whether a monster on this spot senses the player.
    #[inline]
    pub(super) fn senses(&self, spot: Spot) -> bool {
        !self.state.condition.is_invisible || self.layout.distance(spot, self.state.player) <= SMELL_RANGE
    }

    /// Whether a monster on this spot does anything.
    #[inline]
    pub(super) fn is_aware(&self, spot: Spot) -> bool {
        self.senses(spot) || self.is_brained || self.nearest_decoy(spot).is_some()
    }

    /// Where the player or the decoy stands that a monster goes for.
    #[inline]
    pub(super) fn target(&self, monster: usize) -> Spot {
        let player = self.state.player;
        if !self.layout.has.decoys {
            return player;
        }
        let spot = self.state.actors[monster].spot;
        if self.layout.distance(spot, player) <= SMELL_RANGE {
            return player;
        }
        self.nearest_decoy(spot).unwrap_or(player)
    }

    /// Of those within range. Ties go to the straighter line, and then to the last in the movement order.
    pub(super) fn nearest_decoy(&self, spot: Spot) -> Option<Spot> {
        let mut nearest = None;
        let mut least = (SMELL_RANGE, i32::MAX);
        for double in self.state.doubles() {
            let (dx, dy) = self.layout.offset(spot, double.spot);
            let remoteness = (self.layout.distance(spot, double.spot), dx.abs() + dy.abs());
            if double.is_alive && double.breed == Breed::Double(Double::Decoy) && remoteness <= least {
                nearest = Some(double.spot);
                least = remoteness;
            }
        }
        nearest
    }
}
