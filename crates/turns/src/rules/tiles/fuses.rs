//! Fuses burn a square a turn, from an end to the bombs.

use crate::rules::{Item, Layer, Spot, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn light_fuse_end(&mut self, spot: Spot) {
        if !self.layout.has_fire || self.item(spot) != Some(Item::Fuse) {
            return;
        }
        let joints = self.layout.beside(spot).into_iter().filter(|&(_, next)| self.can_burn(next));
        if joints.count() <= 1 {
            self.state.layers.insert(Layer::Lit, spot);
        }
    }

    /// What was lit before this turn burns, unless it has gone since.
    pub(in crate::rules) fn burn(&mut self) {
        if self.burning.is_empty() {
            return;
        }
        let still_there = self.burning.iter().filter(|&&spot| self.has(Layer::Lit, spot));
        let (bombs, fuses): (Vec<Spot>, Vec<Spot>) =
            still_there.partition(|&&spot| self.item(spot) == Some(Item::Bomb));
        for fuse in fuses {
            self.spend(fuse);
            for (step, next) in self.layout.beside(fuse) {
                if self.can_burn(next) && self.layout.allows_fire(fuse, step) {
                    self.state.layers.insert(Layer::Lit, next);
                }
            }
        }
        self.explode(bombs);
    }

    fn can_burn(&self, spot: Spot) -> bool {
        matches!(self.item(spot), Some(Item::Fuse | Item::Bomb))
    }
}
