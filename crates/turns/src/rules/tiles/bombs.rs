//! Bombs and their blasts.

use crate::rules::grid::direction;
use crate::rules::{Footing, Item, Killer, Layer, Spot, Turn};

const RANGE: i32 = 3;

impl Turn<'_> {
    /// Works out the whole chain on the unchanged room, and only then deals with each square hit.
    pub(in crate::rules) fn explode(&mut self, bombs: Vec<Spot>) {
        for spot in self.chain(bombs) {
            self.hit(spot);
        }
        self.hatch();
    }

    /// Spends these bombs and all that they set off. Returns the squares hit, in column order.
    fn chain(&mut self, mut bombs: Vec<Spot>) -> Vec<Spot> {
        let mut hit = Vec::new();
        for &bomb in &bombs {
            self.spend(bomb);
        }
        while let Some(bomb) = bombs.pop() {
            self.note_use(bomb);
            for dx in -RANGE..=RANGE {
                for dy in -RANGE..=RANGE {
                    let Some(spot) = self.reached(bomb, dx, dy) else { continue };
                    hit.push(spot);
                    if self.item(spot) == Some(Item::Bomb) {
                        self.spend(spot);
                        bombs.push(spot);
                    }
                }
            }
        }
        hit.sort_unstable_by_key(|&spot| self.layout.column_order(spot));
        hit.dedup();
        hit
    }

    /// The spot at this offset from a bomb, if nothing shields it. The path runs straight along the longer
    /// axis, and then diagonally.
    fn reached(&self, bomb: Spot, dx: i32, dy: i32) -> Option<Spot> {
        let stops = |spot| self.terrain(spot).footing() == Footing::Solid;
        let mut spot = bomb;
        for steps_left in (1..=dx.abs().max(dy.abs())).rev() {
            let part = |offset: i32| if offset.abs() >= steps_left { offset } else { 0 };
            let step = direction(part(dx), part(dy))?;
            if stops(spot) || self.item(spot).is_some_and(Item::shields) || !self.allows_fire(spot, step) {
                return None;
            }
            spot = self.layout.next(spot, step);
        }
        (!stops(spot)).then_some(spot)
    }

    fn hit(&mut self, spot: Spot) {
        self.crumble(spot);
        self.state.layers.remove(Layer::Mirror, spot);
        if let Some(item) = self.item(spot) {
            self.hit_item(spot, item);
        }
        if let Some(monster) = self.state.actor_at(spot) {
            self.kill(monster);
        }
        if spot == self.state.player {
            self.die(Killer::Blast);
        }
    }

    fn hit_item(&mut self, spot: Spot, item: Item) {
        match item {
            Item::Tarstuff(_) => self.remove(spot),
            Item::Fuse => self.state.layers.insert(Layer::Lit, spot),
            Item::Orb => self.fire_orb(spot),
            Item::DoublePotion(_) | Item::InvisibilityPotion | Item::SpeedPotion => self.spend(spot),
            Item::Switcher(_)
            | Item::Bomb
            | Item::Obstacle
            | Item::Scroll
            | Item::Mirror
            | Item::Disarm
            | Item::RotateClockwise
            | Item::RotateAnticlockwise => {}
        }
    }
}
