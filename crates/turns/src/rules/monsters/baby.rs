//! Babies are born of loose tarstuff. Those of tar and mud move as roaches do, and those of gel as golems.

use tarstuff_puzzle::Kind;

use crate::rules::{Breed, Footing, Layer, Spot, Terrain, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn bear(&mut self, spot: Spot, kind: Kind) {
        self.spawn(spot, Breed::Baby(kind));
        self.state.babies += 1;
    }

    /// They are born even on walls, and can walk off them.
    pub(in crate::rules) fn has_room_for_baby(&self, spot: Spot) -> bool {
        let terrain = self.terrain(spot);
        terrain.footing() != Footing::Hole
            && terrain != Terrain::Stairs
            && !self.has(Layer::Occupied, spot)
            && spot != self.state.player
            && !self.has_sword(spot)
    }
}
