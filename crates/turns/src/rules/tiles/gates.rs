//! Gates, which all of a colour open and close together.

use crate::rules::{Gate, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn toggle(&mut self, colour: Gate) {
        for &(spot, gate) in &self.layout.gates {
            if gate == colour {
                self.change(spot);
            }
        }
    }

    /// They toggle once in a visit, when no hostile monster is left.
    pub(in crate::rules) fn check_green_gates(&mut self) {
        if self.state.counts.hostile == 0 && !self.state.green_toggled {
            self.state.green_toggled = true;
            self.toggle(Gate::Green);
        }
    }
}
