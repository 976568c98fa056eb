//! Potions, and the placing of the doubles that some of them give.

use crate::rules::{Actor, Breed, Bulk, Double, Item, Layer, Spot, Turn};

impl Turn<'_> {
    /// The player drinks what is there, with or without having moved.
    #[inline]
    pub(in crate::rules) fn drink(&mut self) {
        let spot = self.state.player;
        if self.layout.sites[spot].item.is_none() {
            return;
        }
        let Some(potion) = self.item(spot).filter(|item| item.bulk() == Bulk::Potion) else { return };
        self.note_use(spot);
        self.spend(spot);
        let condition = &mut self.state.condition;
        match potion {
            Item::DoublePotion(double) => condition.placing = Some(double),
            Item::InvisibilityPotion => condition.is_invisible = !condition.is_invisible,
            Item::SpeedPotion => condition.is_hasted = !condition.is_hasted,
            Item::Tarstuff(_)
            | Item::Switcher(_)
            | Item::Bomb
            | Item::Orb
            | Item::Fuse
            | Item::Obstacle
            | Item::Scroll
            | Item::Mirror
            | Item::Disarm
            | Item::RotateClockwise
            | Item::RotateAnticlockwise => unreachable!("only a potion is drunk"),
        }
    }

    pub(crate) fn can_place(&self, spot: Spot) -> bool {
        self.terrain(spot).is_plain()
            && !self.layout.sites[spot].has_arrow()
            && self.is_uncluttered(spot)
            && !self.has(Layer::Occupied, spot)
            && spot != self.state.player
            && !self.has_sword(spot)
    }

    /// It is no turn: only the new double does anything.
    pub(in crate::rules) fn place(&mut self, double: Double, spot: Spot) {
        let actor = Actor {
            facing: self.state.facing,
            is_disarmed: double == Double::Clone && self.state.condition.is_disarmed,
            ..Actor::new(spot, Breed::Double(double))
        };
        let last = self.state.doubles().count();
        self.state.condition.placing = None;
        self.state.actors.insert(last, actor);
        self.state.layers.insert(Layer::Occupied, spot);
        self.light_fuse_end(spot);
        self.press(spot);
        self.fire_token(spot);
        self.double_strikes(last, None);
        self.carry_out_stabs();
        if double == Double::Clone && self.state.ending.is_none() {
            self.switch_to(spot);
        }
    }
}
