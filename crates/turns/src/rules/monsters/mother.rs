//! Mothers never move, and make their kind of tarstuff grow.

use std::cmp::Reverse;
use std::collections::VecDeque;

use tarstuff_puzzle::Kind;

use crate::rules::elements::Footing;
use crate::rules::{Gate, Grid, Layer, Spot, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn grow(&mut self) {
        let was_bare = self.state.counts.tarstuff == 0;
        let grown_ups = self.state.actors.len();
        for kind in Kind::ALL {
            let mothers = self.state.mothers().filter(|&(_, hers)| hers == kind);
            let mothers: Vec<Spot> = mothers.map(|(mother, _)| mother.spot).collect();
            if !mothers.is_empty() {
                self.grow_kind(kind, &mothers, grown_ups);
            }
        }
        if was_bare && self.state.counts.tarstuff > 0 {
            self.toggle(Gate::Black);
        }
    }

    /// The monsters after the first `grown_ups` were born in this growth, and do not stand in its way.
    fn grow_kind(&mut self, kind: Kind, mothers: &[Spot], grown_ups: usize) {
        let mut is_source = self.sources(kind, mothers);
        for &mother in mothers {
            self.cover(mother, kind);
            is_source[mother] = true;
        }
        let candidates = self.candidates(&is_source, grown_ups);
        for spot in self.spread(kind, candidates, is_source) {
            if !self.has_sword(spot) {
                self.bear(spot, kind);
                self.press(spot);
            }
        }
    }

    /// All tar and mud grows, but only the gel that enclosed corners join to a mother.
    fn sources(&self, kind: Kind, mothers: &[Spot]) -> Grid<bool> {
        let has_kind = |spot: &Spot| self.has(Layer::of(kind), *spot);
        let mut is_source = self.layout.filled(false);
        if kind != Kind::Gel {
            for spot in self.state.layers.spots(Layer::of(kind)) {
                is_source[spot] = true;
            }
            return is_source;
        }
        let mut todo: Vec<Spot> = mothers.iter().copied().filter(has_kind).collect();
        while let Some(spot) = todo.pop() {
            if !is_source[spot] {
                is_source[spot] = true;
                let whole = self.layout.blocks(spot).into_iter().filter(|block| block.iter().all(has_kind));
                todo.extend(whole.flatten());
            }
        }
        is_source
    }

    /// The free squares that touch a source, in reverse column order.
    fn candidates(&self, is_source: &Grid<bool>, grown_ups: usize) -> Vec<Spot> {
        let sources = self.layout.spots().filter(|&spot| is_source[spot]);
        let touched = sources.flat_map(|spot| self.layout.around(spot));
        let mut candidates: Vec<Spot> = touched.filter(|&spot| self.is_fertile(spot, grown_ups)).collect();
        candidates.sort_unstable_by_key(|&spot| Reverse(self.layout.column_order(spot)));
        candidates.dedup();
        candidates
    }

    fn is_fertile(&self, spot: Spot, grown_ups: usize) -> bool {
        self.item(spot).is_none()
            && self.terrain(spot).footing() == Footing::Firm
            && self.layout.sites[spot].marking.is_none()
            && spot != self.state.player
            && self.state.actor_at(spot).is_none_or(|monster| monster >= grown_ups)
    }

    /// Covers the candidates that a 2x2 block supports. Returns the others, on which babies are born.
    fn spread(&mut self, kind: Kind, candidates: Vec<Spot>, mut is_source: Grid<bool>) -> VecDeque<Spot> {
        let mut can_support = self.layout.filled(false);
        for spot in self.state.layers.spots(Layer::of(kind)).chain(candidates.iter().copied()) {
            can_support[spot] = true;
        }
        let mut queue = VecDeque::from(candidates);
        let mut sent_back = 0;
        while sent_back < queue.len()
            && let Some(spot) = queue.pop_front()
        {
            let supports = |block: &[Spot; 4]| {
                block.iter().all(|&part| can_support[part])
                    && (kind != Kind::Gel || block.iter().any(|&part| is_source[part]))
            };
            if self.layout.blocks(spot).iter().any(supports) {
                self.overgrow(spot, kind);
                is_source[spot] = true;
                // New gel may support what was sent back.
                if kind == Kind::Gel {
                    sent_back = 0;
                }
            } else if !self.has(Layer::Occupied, spot) {
                queue.push_back(spot);
                sent_back += 1;
            }
        }
        queue
    }

    /// A baby that another kind has just left here was never born.
    fn overgrow(&mut self, spot: Spot, kind: Kind) {
        if self.kill(spot).is_some() {
            self.state.babies -= 1;
        }
        self.cover(spot, kind);
        self.press(spot);
    }

    /// Puts tarstuff on a spot, in place of whatever lies there.
    fn cover(&mut self, spot: Spot, kind: Kind) {
        match self.state.kind(spot) {
            Some(old) => self.state.layers.remove(Layer::of(old), spot),
            None => self.state.counts.tarstuff += 1,
        }
        if self.item(spot).is_some() {
            self.spend(spot);
        }
        self.state.layers.insert(Layer::of(kind), spot);
    }
}
