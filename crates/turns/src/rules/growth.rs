//! How mothers make tarstuff grow.

use std::collections::VecDeque;

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::{DoorColour, Ground};

use super::{Layer, Spot, Turn};

impl Turn<'_> {
    pub(super) fn grow(&mut self) {
        let (was_bare, grown_ups) = (self.state.tarstuff == 0, self.state.actors.len());
        for kind in Kind::ALL {
            let mothers = self.state.mothers().filter(|&(_, it)| it == kind);
            let mothers: Vec<Spot> = mothers.map(|(mother, _)| mother.spot(self.stage)).collect();
            if !mothers.is_empty() {
                self.grow_kind(kind, &mothers, grown_ups);
            }
        }
        if was_bare && self.state.tarstuff > 0 {
            self.toggle(DoorColour::Black);
        }
    }

    /// The actors after the first `grown_ups` were born in this growth, and do not stand in its way.
    fn grow_kind(&mut self, kind: Kind, mothers: &[Spot], grown_ups: usize) {
        let stage = self.stage;
        let mut is_source = self.sources(kind, mothers);
        for &mother in mothers {
            self.cover(mother, kind);
            is_source[mother] = true;
        }
        let mut candidates: Vec<Spot> = (0..is_source.len())
            .filter(|&spot| is_source[spot])
            .flat_map(|spot| stage.around(spot))
            .filter(|&spot| self.is_fertile(spot, grown_ups))
            .collect();
        candidates.sort_unstable_by_key(|&spot| std::cmp::Reverse(stage.column_order(spot)));
        candidates.dedup();
        let mut can_support = vec![false; is_source.len()];
        self.state
            .spots(Layer::of(kind))
            .chain(candidates.iter().copied())
            .for_each(|spot| can_support[spot] = true);

        let (mut queue, mut sent_back) = (VecDeque::from(candidates), 0);
        while sent_back < queue.len()
            && let Some(spot) = queue.pop_front()
        {
            let supports = |block: &[Spot; 4]| {
                block.iter().all(|&it| can_support[it])
                    && (kind != Kind::Gel || block.iter().any(|&it| is_source[it]))
            };
            if stage.blocks(spot).iter().any(supports) {
                self.state.babies -= u32::from(self.kill(spot).is_some());
                self.cover(spot, kind);
                self.press(spot);
                is_source[spot] = true;
                // New gel may support what was sent back.
                sent_back *= usize::from(kind != Kind::Gel);
            } else if !self.state.has(Layer::Occupied, spot) {
                queue.push_back(spot);
                sent_back += 1;
            }
        }
        for spot in queue {
            if !self.has_sword(spot) {
                self.bear(spot, kind);
                self.press(spot);
            }
        }
    }

    /// All tar and mud grows, but only the gel that enclosed corners join to a mother.
    fn sources(&self, kind: Kind, mothers: &[Spot]) -> Vec<bool> {
        let mut is_source = vec![false; self.stage.cells.len()];
        let has = |spot: &Spot| self.state.has(Layer::of(kind), *spot);
        if kind != Kind::Gel {
            self.state.spots(Layer::of(kind)).for_each(|spot| is_source[spot] = true);
            return is_source;
        }
        let mut todo: Vec<Spot> = mothers.iter().copied().filter(has).collect();
        while let Some(spot) = todo.pop() {
            if !std::mem::replace(&mut is_source[spot], true) {
                todo.extend(
                    self.stage.blocks(spot).into_iter().filter(|block| block.iter().all(has)).flatten(),
                );
            }
        }
        is_source
    }

    fn is_fertile(&self, spot: Spot, grown_ups: usize) -> bool {
        let ground = self.state.ground(self.stage, spot);
        self.state.thing(self.stage, spot).is_none()
            && ground.is_walkable()
            && ground != Ground::Stairs
            && self.stage.cells[spot].mark.is_none()
            && spot != self.state.player
            && self.state.actor_at(self.stage, spot).is_none_or(|at| at >= grown_ups)
    }

    /// Puts tarstuff on a spot, in place of whatever lies there.
    fn cover(&mut self, spot: Spot, kind: Kind) {
        match self.state.kind(spot) {
            Some(old) => self.state.set(Layer::of(old), spot, false),
            None => self.state.tarstuff += 1,
        }
        if self.state.thing(self.stage, spot).is_some() {
            self.spend(spot);
        }
        self.state.set(Layer::of(kind), spot, true);
    }
}
