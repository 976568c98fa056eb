//! Tokens, which fire when the player or a double arrives on them.

use tarstuff_puzzle::{Kind, Switcher};

use crate::rules::{Breed, Item, Layer, Spot, Turn};

impl Turn<'_> {
    #[inline]
    pub(in crate::rules) fn fire_token(&mut self, spot: Spot) {
        if self.layout.sites[spot].item.is_none() {
            return;
        }
        let Some(item) = self.item(spot) else { return };
        match item {
            Item::Switcher(switcher) => self.switch_kinds(switcher),
            Item::Disarm => self.toggle_swords(),
            Item::RotateClockwise => self.turn_arrows(spot, 1),
            Item::RotateAnticlockwise => self.turn_arrows(spot, 7),
            Item::Tarstuff(_)
            | Item::Bomb
            | Item::Orb
            | Item::Fuse
            | Item::Obstacle
            | Item::Scroll
            | Item::Mirror
            | Item::DoublePotion(_)
            | Item::InvisibilityPotion
            | Item::SpeedPotion => return,
        }
        self.note_use(spot);
    }

    /// Every double follows the player, whatever it had.
    fn toggle_swords(&mut self) {
        let is_disarmed = !self.state.condition.is_disarmed;
        self.state.condition.is_disarmed = is_disarmed;
        for double in self.state.actors.iter_mut().take_while(|actor| actor.breed.is_double()) {
            double.is_disarmed = is_disarmed;
        }
    }

    fn turn_arrows(&mut self, token: Spot, eighths: u8) {
        self.state.arrows_turned = (self.state.arrows_turned + eighths) % 8;
        self.state.layers.flip(Layer::Flipped, token);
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
