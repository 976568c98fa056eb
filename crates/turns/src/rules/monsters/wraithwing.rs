//! Wraithwings fly. Alone they keep their distance, and with a partner they attack.

use crate::rules::grid::opposite;
use crate::rules::{Actor, Breed, Spot, Turn};

/// The distance at which one waits for a partner.
const WAITING: u32 = 5;
/// A partner is at least so far from it, and no more than so much nearer to the target or further.
const APART: u32 = 3;
const ABREAST: u32 = 2;

impl Turn<'_> {
    pub(super) fn wraithwing_acts(&mut self, wing: usize) {
        let target = self.target(wing);
        let spot = self.state.actors[wing].spot;
        let distance = self.layout.distance(spot, target);
        let Some(approach) = self.approach(wing, target) else { return };
        let step = if distance > WAITING || self.has_partner(spot, target) {
            approach.step
        } else if distance < WAITING {
            self.slide(wing, opposite(approach.heading))
        } else {
            None
        };
        if let Some(step) = step {
            self.step(wing, step);
        }
    }

    fn has_partner(&self, spot: Spot, target: Spot) -> bool {
        let distance = self.layout.distance(spot, target);
        let is_partner = |other: &Actor| {
            other.breed == Breed::Wraithwing
                && other.is_alive
                && self.layout.distance(other.spot, spot) >= APART
                && self.layout.distance(other.spot, target).abs_diff(distance) <= ABREAST
        };
        self.state.actors.iter().any(is_partner)
    }
}
