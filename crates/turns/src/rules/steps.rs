//! How monsters step. Each is named by its place in the movement order.

use tarstuff_puzzle::turns::Direction;

use super::elements::Breed;
use super::ending::Killer;
use super::grid::{Spot, direction, halves};
use super::layers::Layer;
use super::traits::{Bulk, Footing};
use super::turn::Turn;

impl Turn<'_> {
    /// The direction from a monster to a spot, unless it stands there.
    pub(super) fn heading(&self, monster: usize, target: Spot) -> Option<Direction> {
        let (dx, dy) = self.layout.offset(self.state.actors[monster].spot, target);
        direction(dx, dy)
    }

    /// Whether a monster can take this step. A hostile one may step onto the player.
    #[inline(always)]
    pub(super) fn is_open(&self, monster: usize, step: Direction) -> bool {
        let actor = &self.state.actors[monster];
        let to = self.layout.next(actor.spot, step);
        !self.has(Layer::Occupied, to)
            && self.bears(to, actor.breed)
            && self.admits(to, step, actor.breed)
            && self.allows_step(actor.spot, step)
            && !self.has_players_sword(to)
            && (to != self.state.player || actor.breed.is_hostile())
            && self.doubles_sword_at(to, Some(monster)).is_none()
    }

    /// Whether the item on a spot, if any, lets such a monster step there. The only double that steps is the mimic.
    #[inline(always)]
    fn admits(&self, spot: Spot, step: Direction, breed: Breed) -> bool {
        if self.layout.sites[spot].item.is_none() && !self.layout.has.mirrors {
            self.state.kind(spot).is_none()
        } else if breed.is_double() {
            self.item_gives_way(spot, step)
        } else {
            self.item(spot).is_none_or(|item| matches!(item.bulk(), Bulk::Flat | Bulk::Scroll))
        }
    }

    /// Whether the terrain of a spot lets such a monster step there.
    #[inline(always)]
    pub(super) fn bears(&self, spot: Spot, breed: Breed) -> bool {
        let terrain = self.terrain(spot);
        match terrain.footing() {
            Footing::Firm => breed != Breed::Seep,
            Footing::Hole => breed == Breed::Wraithwing,
            Footing::Brittle | Footing::Solid => breed == Breed::Seep && self.layout.is_inside(spot),
            Footing::PlayerOnly => terrain.is_tunnel() && spot == self.state.player && breed != Breed::Seep,
        }
    }

    /// Whether the item on a spot, if any, lets the player or a mimic step there.
    pub(super) fn item_gives_way(&self, spot: Spot, step: Direction) -> bool {
        self.item(spot).is_none_or(|item| match item.bulk() {
            Bulk::Flat | Bulk::Scroll | Bulk::Potion => true,
            Bulk::Pushable => self.can_push(spot, step),
            Bulk::Bulky => false,
        })
    }

    /// This step if it is open, or else its vertical half, or else its horizontal half.
    #[inline(always)]
    pub(super) fn slide(&self, monster: usize, step: Direction) -> Option<Direction> {
        if self.is_open(monster, step) {
            return Some(step);
        }
        let [vertical, horizontal] = halves(step)?;
        if self.is_open(monster, vertical) {
            return Some(vertical);
        }
        self.is_open(monster, horizontal).then_some(horizontal)
    }

    /// Moves a monster, which presses a plate or kills the player there.
    #[inline(always)]
    pub(super) fn step(&mut self, monster: usize, step: Direction) {
        let actor = &mut self.state.actors[monster];
        let from = actor.spot;
        let to = self.layout.next(from, step);
        let flies = actor.breed == Breed::Wraithwing;
        actor.spot = to;
        self.state.layers.remove(Layer::Occupied, from);
        self.state.layers.insert(Layer::Occupied, to);
        if !flies {
            self.press(to);
        }
        if to == self.state.player {
            self.hit_player(monster);
        }
    }

    pub(super) fn hit_player(&mut self, monster: usize) {
        self.is_player_hit = true;
        self.die(Killer::Monster(self.state.actors[monster].species()));
    }
}
