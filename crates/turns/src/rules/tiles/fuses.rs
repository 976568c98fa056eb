//! Fuses burn a square a turn, from an end to the bombs.

use crate::rules::{Item, Layer, Spot, Turn};

impl Turn<'_> {
    #[inline]
    pub(in crate::rules) fn light_fuse_end(&mut self, spot: Spot) {
        if !self.layout.has.fire || self.item(spot) != Some(Item::Fuse) {
            return;
        }
        let beside = self.layout.beside(spot).into_iter();
        let joints = beside.filter(|&(_, next)| can_burn(self.state.fixed_item(self.layout, next)));
        if joints.count() <= 1 {
            self.state.layers.insert(Layer::Lit, spot);
        }
    }

    /// What was lit before this turn burns, unless it has gone since. Under a mirror it goes out.
    #[inline]
    pub(in crate::rules) fn burn(&mut self) {
        if !self.burning.is_empty() {
            self.burn_lit();
        }
    }

    fn burn_lit(&mut self) {
        let lit_as = |item| -> Vec<Spot> {
            let still_lit = self.burning.iter().copied().filter(|&spot| self.has(Layer::Lit, spot));
            still_lit.filter(|&spot| self.item(spot) == Some(item)).collect()
        };
        let [fuses, bombs, covered] = [Item::Fuse, Item::Bomb, Item::Mirror].map(lit_as);
        for fuse in fuses {
            self.burn_fuse(fuse);
        }
        self.explode(bombs);
        for spot in covered {
            self.state.layers.remove(Layer::Lit, spot);
        }
    }

    fn burn_fuse(&mut self, fuse: Spot) {
        self.spend(fuse);
        for (step, next) in self.layout.beside(fuse) {
            if can_burn(self.item(next)) && self.allows_fire(fuse, step) {
                self.state.layers.insert(Layer::Lit, next);
            }
        }
    }
}

fn can_burn(item: Option<Item>) -> bool {
    matches!(item, Some(Item::Fuse | Item::Bomb))
}
