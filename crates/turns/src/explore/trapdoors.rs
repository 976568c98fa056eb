//! Notices early that not all trapdoors can be dropped any more.

use super::roads::Roads;
use crate::rules::{Footing, Item, Spot, State, Terrain};

impl Roads<'_> {
    /// The trapdoors that the player could step on but never leave. A double could drop them and be left there.
    pub(super) fn fatal_trapdoors(&self, state: &State) -> u32 {
        if state.doubles().next().is_some() {
            return 0;
        }
        let layout = self.layout;
        let is_fatal = |&&spot: &&Spot| {
            spot != state.player
                && state.terrain(layout, spot).is_trapdoor()
                && !self.has_way_through(state, spot)
        };
        layout.trapdoors.iter().filter(is_fatal).count() as u32
    }

    /// That takes two other trapdoors beside it, or one square that can be stood on twice.
    fn has_way_through(&self, state: &State, trapdoor: Spot) -> bool {
        let layout = self.layout;
        let mut has_one = false;
        for near in layout.around(trapdoor) {
            let terrain = state.terrain(layout, near);
            let is_blocked = terrain == Terrain::Wall
                || terrain.footing() == Footing::Hole
                || matches!(layout.sites[near].item, Some(Item::Orb | Item::Obstacle));
            if !is_blocked && (!terrain.is_trapdoor() || std::mem::replace(&mut has_one, true)) {
                return true;
            }
        }
        false
    }
}
