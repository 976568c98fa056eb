//! Roach queens flee and lay eggs, which hatch into roaches.

use tarstuff_puzzle::turns::{Direction, Species};

use crate::rules::grid::{direction, opposite};
use crate::rules::{Breed, Double, Item, Layer, SPAWN_PERIOD, Spot, Terrain, Turn};

/// The middle of a real room, whatever the size of this one.
const MIDDLE_X: i32 = 19;
const MIDDLE_Y: i32 = 16;

impl Turn<'_> {
    pub(super) fn queen_acts(&mut self, queen: usize) {
        let from = self.state.actors[queen].spot;
        if let Some(away) = self.way_to_flee(queen)
            && let Some(step) = self.slide(queen, away)
        {
            self.step(queen, step);
        }
        let spot = self.state.actors[queen].spot;
        if self.state.turn.is_multiple_of(SPAWN_PERIOD) && self.is_aware(spot) {
            self.lay_eggs(spot, from);
        }
    }

    /// Under a brain she flees diagonally, and towards the middle of the room where she has the choice.
    fn way_to_flee(&mut self, queen: usize) -> Option<Direction> {
        let spot = self.state.actors[queen].spot;
        let target = if self.is_brained { self.state.player } else { self.target(queen) };
        let advice = if self.takes_advice_on(spot) { self.advice(queen) } else { None };
        let Some(&advised) = advice.as_ref().and_then(|advice| advice.all().first()) else {
            return self.heading(queen, target).map(opposite);
        };
        let (dx, dy) = opposite(advised).step();
        let square = self.layout.square(spot);
        let or_inwards = |sign: i32, position: i32, middle: i32| match sign {
            0 if position < middle => 1,
            0 => -1,
            sign => sign,
        };
        direction(or_inwards(dx, square.x, MIDDLE_X), or_inwards(dy, square.y, MIDDLE_Y))
    }

    fn takes_advice_on(&self, spot: Spot) -> bool {
        let is_confusing = |item| {
            matches!(item, Item::Scroll | Item::InvisibilityPotion | Item::DoublePotion(Double::Mimic))
        };
        !self.layout.sites[spot].has_arrow() && !self.item(spot).is_some_and(is_confusing)
    }

    fn lay_eggs(&mut self, queen: Spot, left: Spot) {
        let around = self.layout.around(queen).into_iter();
        let mut nests: Vec<Spot> = around.filter(|&spot| spot != left && self.is_nest(spot)).collect();
        for &nest in &nests {
            self.spawn(nest, Breed::Egg).is_resting = true;
        }
        nests.sort_unstable_by_key(|&nest| self.layout.column_order(nest));
        for nest in nests {
            self.press(nest);
        }
    }

    fn is_nest(&self, spot: Spot) -> bool {
        let terrain = self.terrain(spot);
        terrain.is_plain()
            && terrain != Terrain::Hot
            && matches!(self.item(spot), None | Some(Item::Fuse))
            && !self.layout.sites[spot].has_arrow()
            && !self.has(Layer::Occupied, spot)
            && !self.has_sword(spot)
            && spot != self.state.player
    }

    pub(super) fn egg_ages(&mut self, egg: usize) {
        let actor = self.state.actors[egg];
        if actor.number < Species::RIPE.into() {
            self.state.actors[egg].number += 1;
        } else {
            self.remove_monster(egg);
            self.spawn(actor.spot, Breed::Roach).is_resting = true;
        }
    }
}
