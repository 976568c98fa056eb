//! How monsters step. Each is named by its place in the movement order.

use tarstuff_puzzle::turns::Direction;

use super::elements::{Footing, Item};
use super::ending::Killer;
use super::grid::{Spot, direction, halves};
use super::layers::Layer;
use super::turn::Turn;

impl Turn<'_> {
    /// The direction from a monster to a spot, unless it stands there.
    pub(super) fn heading(&self, monster: usize, target: Spot) -> Option<Direction> {
        let (dx, dy) = self.layout.offset(self.state.actors[monster].spot, target);
        direction(dx, dy)
    }

    /// Whether a monster can take this step. A hostile one may step onto the player.
    pub(super) fn is_open(&self, monster: usize, step: Direction) -> bool {
        let actor = self.state.actors[monster];
        let to = self.layout.next(actor.spot, step);
        !self.has(Layer::Occupied, to)
            && self.terrain(to).footing() == Footing::Firm
            && self.item(to).is_none_or(Item::is_flat)
            && self.layout.allows_step(actor.spot, step)
            && to != self.sword()
            && (to != self.state.player || actor.breed.is_hostile())
            && !self.has_doubles_sword(to, Some(monster))
    }

    /// This step if it is open, or else its vertical half, or else its horizontal half.
    pub(super) fn slide(&self, monster: usize, step: Direction) -> Option<Direction> {
        if self.is_open(monster, step) {
            return Some(step);
        }
        halves(step)?.into_iter().find(|&half| self.is_open(monster, half))
    }

    /// Moves a monster, which presses a plate or kills the player there.
    pub(super) fn step(&mut self, monster: usize, step: Direction) {
        let from = self.state.actors[monster].spot;
        let to = self.layout.next(from, step);
        self.state.actors[monster].spot = to;
        self.state.layers.remove(Layer::Occupied, from);
        self.state.layers.insert(Layer::Occupied, to);
        self.press(to);
        if to == self.state.player {
            self.die(Killer::Monster(self.state.actors[monster].species()));
        }
    }
}
