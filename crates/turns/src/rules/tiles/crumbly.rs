//! Walls that a sword or a blast breaks.

use crate::rules::{Footing, Spot, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn crumble(&mut self, spot: Spot) {
        if self.terrain(spot).footing() == Footing::Brittle {
            self.change(spot);
        }
    }
}
