//! Roaches and spiders head straight for their target, and slide along what is in the way.

use tarstuff_puzzle::turns::Direction;

use crate::rules::{Spot, Turn};

/// A roach's move, which other monsters build on.
pub(super) struct Approach {
    /// The step that it was advised to take, or else the direction to its target.
    pub(super) heading: Direction,
    pub(super) step: Option<Direction>,
}

impl Turn<'_> {
    #[inline(always)]
    pub(super) fn roach_acts(&mut self, roach: usize) {
        if let Some(Approach { step: Some(step), .. }) = self.approach(roach, self.target(roach)) {
            self.step(roach, step);
        }
    }

    #[inline(always)]
    pub(super) fn approach(&mut self, monster: usize, target: Spot) -> Option<Approach> {
        if let Some(advice) = self.advice_towards(monster, target) {
            for &step in advice.short() {
                if self.is_open(monster, step) {
                    return Some(Approach { heading: step, step: Some(step) });
                }
            }
        }
        let heading = self.heading(monster, target)?;
        Some(Approach { heading, step: self.slide(monster, heading) })
    }
}
