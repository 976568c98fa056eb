//! Tokens, which fire when the player or a double arrives on them.

use tarstuff_puzzle::{Kind, Switcher};

use crate::rules::{Breed, Item, Layer, Spot, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn fire_token(&mut self, spot: Spot) {
        if self.layout.sites[spot].item.is_none() {
            return;
        }
        match self.item(spot) {
            Some(Item::Switcher(switcher)) => self.switch_kinds(switcher),
            Some(Item::Tarstuff(_) | Item::Bomb | Item::Orb | Item::Fuse) | None => {}
        }
    }

    fn switch_kinds(&mut self, switcher: Switcher) {
        if let Some(one) = Kind::ALL.into_iter().find(|&kind| switcher.swap(kind) != kind) {
            self.state.layers.swap(Layer::of(one), Layer::of(switcher.swap(one)));
        }
        for actor in &mut self.state.actors {
            if let Breed::Baby(kind) | Breed::Mother(kind) = &mut actor.breed {
                *kind = switcher.swap(*kind);
            }
        }
    }
}
