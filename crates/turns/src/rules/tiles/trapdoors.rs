//! Trapdoors fall behind whoever carries a sword. The last one toggles the red gates.

use crate::rules::{Gate, Spot, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn drop_trapdoor(&mut self, spot: Spot) {
        if !self.terrain(spot).is_trapdoor() {
            return;
        }
        self.change(spot);
        self.state.counts.trapdoors -= 1;
        if self.state.counts.trapdoors == 0 {
            self.toggle(Gate::Red);
        }
    }
}
