//! Goblins go for their target, but keep away from its sword.

use tarstuff_puzzle::turns::Direction::{self, E, N, NE, NW, S, SE, SW, W};

use crate::rules::grid::is_diagonal;
use crate::rules::paths::Medium;
use crate::rules::{Spot, Turn};

/// Of equally good options it takes the first. `None` is staying.
const OPTIONS: [Option<Direction>; 9] =
    [Some(NW), Some(N), Some(NE), Some(W), None, Some(E), Some(SW), Some(S), Some(SE)];
/// Within so many steps of the player it has no use for a brain.
const CLOSE: usize = 2;

/// Less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rating {
    Kill,
    Safe(usize),
    BesideSword,
}

impl Turn<'_> {
    pub(super) fn goblin_acts(&mut self, goblin: usize) {
        let spot = self.state.actors[goblin].spot;
        let target = self.target(goblin);
        let sword = match self.state.actor_at(target).filter(|_| target != self.state.player) {
            Some(decoy) => self.sword_of(decoy),
            None => self.sword(),
        };
        let own_cost = self.path_map(Medium::Ground).and_then(|map| map.cost(spot));
        let follows_map = own_cost.is_some_and(|cost| cost > CLOSE);
        let rated = OPTIONS.into_iter().filter_map(|option| {
            if option.is_some_and(|step| !self.is_open(goblin, step)) {
                return None;
            }
            let end = option.map_or(spot, |step| self.layout.next(spot, step));
            let rating = if option.is_some() && end == self.state.player {
                Rating::Kill
            } else if sword.is_some_and(|sword| self.layout.distance(end, sword) <= 1) {
                Rating::BesideSword
            } else if follows_map {
                Rating::Safe(self.half_steps_from(end, option)?)
            } else {
                Rating::Safe(self.squared_distance(end, target))
            };
            Some((rating, option))
        });
        if let Some((_, Some(step))) = rated.min_by(|(one, _), (other, _)| one.cmp(other)) {
            self.step(goblin, step);
        }
    }

    /// Twice the cost on the map. Getting there diagonally costs half a step more.
    fn half_steps_from(&mut self, end: Spot, option: Option<Direction>) -> Option<usize> {
        let cost = self.path_map(Medium::Ground)?.cost(end)?;
        Some(if option.is_some_and(is_diagonal) { 2 * cost + 1 } else { 2 * cost })
    }

    fn squared_distance(&self, from: Spot, to: Spot) -> usize {
        let (dx, dy) = self.layout.offset(from, to);
        (dx * dx + dy * dy) as usize
    }
}
