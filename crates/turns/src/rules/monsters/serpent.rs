//! Serpents are safe from swords, and shrink when they cannot move.

use tarstuff_puzzle::turns::{Direction, Side};

use crate::rules::grid::{direction, is_diagonal};
use crate::rules::traits::SERPENT_PERIOD;
use crate::rules::{Breed, Layer, Spot, Turn};

impl Turn<'_> {
    pub(super) fn serpent_acts(&mut self, serpent: usize) {
        let head = self.state.actors[serpent].spot;
        let number = usize::from(self.state.actors[serpent].number);
        if let Some(step) = self.serpents_way(serpent, self.state.bodies[number][0]) {
            self.step(serpent, step);
            self.state.bodies[number].push_front(head);
            self.state.layers.insert(Layer::Occupied, head);
        }
        if let Some(tail) = self.state.bodies[number].pop_back() {
            self.state.layers.remove(Layer::Occupied, tail);
        }
        if self.state.bodies[number].is_empty() {
            self.remove_monster(serpent);
        }
        self.forget_paths();
    }

    fn serpents_way(&mut self, serpent: usize, neck: Spot) -> Option<Direction> {
        let head = self.state.actors[serpent].spot;
        let advice = self.advice(serpent).unwrap_or_default();
        let advised = advice.all().iter().copied().filter(|&step| !is_diagonal(step));
        let (dx, dy) = self.layout.offset(head, self.target(serpent));
        let (facing_x, facing_y) = self.layout.offset(neck, head);
        let is_in_line = if facing_x == 0 { dx == 0 } else { dy == 0 };
        let onwards = direction(facing_x, facing_y).filter(|_| is_in_line);
        let across = direction(dx, 0);
        let down = direction(0, dy);
        let prefers_across = self.state.turn % SERPENT_PERIOD < SERPENT_PERIOD / 2;
        let towards = if prefers_across { across.or(down) } else { down.or(across) };
        let mut ways = advised.chain(onwards).chain(towards).chain(Side::ALL.map(Side::direction));
        ways.find(|&step| self.serpent_can_go(head, step))
    }

    fn serpent_can_go(&self, head: Spot, step: Direction) -> bool {
        let to = self.layout.next(head, step);
        self.bears(to, Breed::Serpent)
            && self.is_uncluttered(to)
            && !self.layout.sites[to].has_arrow()
            && !self.has(Layer::Occupied, to)
            && !self.arrow_opposes(head, step)
    }
}
