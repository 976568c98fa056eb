//! How tarstuff is removed, and hatches.

use tarstuff_puzzle::Kind;

use crate::rules::{Gate, Layer, Spot, Turn};

impl Turn<'_> {
    /// The stabs were judged when they were made, so each is carried out whatever its square is now.
    #[inline]
    pub(in crate::rules) fn carry_out_stabs(&mut self) {
        if self.stabs.is_empty() {
            return;
        }
        for at in (0..self.stabs.len()).rev() {
            self.remove(self.stabs[at]);
        }
        self.hatch();
    }

    /// Takes the tarstuff off a square, if it has any, and dooms the neighbours that this leaves loose.
    pub(super) fn remove(&mut self, spot: Spot) {
        let Some(kind) = self.delete(spot) else { return };
        for near in self.layout.around(spot) {
            let has_mother = || self.state.mothers().any(|(mother, _)| mother.spot == near);
            if self.has(Layer::of(kind), near)
                && self.state.shape(self.layout, near, kind) == 0
                && !self.doomed.contains(&near)
                && !has_mother()
            {
                self.doomed.push(near);
            }
        }
    }

    pub(super) fn hatch(&mut self) {
        for at in 0..self.doomed.len() {
            let spot = self.doomed[at];
            if let Some(kind) = self.delete(spot)
                && self.has_room_for_baby(spot)
            {
                self.bear(spot, kind);
            }
        }
        self.doomed.clear();
    }

    /// No square supports an unstable one or is supported by it, so the order does not matter.
    pub(in crate::rules) fn drop_unstable(&mut self) {
        for kind in Kind::ALL {
            let spots = self.state.layers.spots(Layer::of(kind));
            let unstable: Vec<Spot> =
                spots.filter(|&spot| self.state.shape(self.layout, spot, kind) == 0).collect();
            for spot in unstable {
                self.delete(spot);
            }
        }
    }

    fn delete(&mut self, spot: Spot) -> Option<Kind> {
        let kind = self.state.kind(spot)?;
        self.state.layers.remove(Layer::of(kind), spot);
        self.state.counts.tarstuff -= 1;
        if self.state.counts.tarstuff == 0 {
            self.toggle(Gate::Black);
        }
        Some(kind)
    }
}
