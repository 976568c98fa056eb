//! Mothers never move, and make their kind of tarstuff grow.

use std::cmp::Reverse;
use std::collections::VecDeque;

use tarstuff_puzzle::Kind;

use crate::rules::{Actor, Breed, Footing, Gate, Grid, Layer, Spot, Turn};

impl Turn<'_> {
    /// A brain also tells her of a decoy.
    pub(super) fn mother_stirs(&mut self, mother: usize, is_aware: bool) {
        let knows_of_decoy = || self.has_brain_where(|brain| self.nearest_decoy(brain).is_some());
        self.state.actors[mother].is_active = is_aware || knows_of_decoy();
    }

    pub(in crate::rules) fn grow(&mut self) {
        let was_bare = self.state.counts.tarstuff == 0;
        let grown_ups = self.state.actors.len();
        for kind in Kind::ALL {
            let mothers = self.growing_mothers(kind);
            if !mothers.is_empty() {
                self.grow_kind(kind, &mothers, grown_ups);
            }
        }
        if was_bare && self.state.counts.tarstuff > 0 {
            self.toggle(Gate::Black);
        }
    }

    /// One active mother of tar or mud is enough for all of her kind. Those of gel are each on their own.
    fn growing_mothers(&self, kind: Kind) -> Vec<Spot> {
        let mothers = || self.state.mothers().filter(|&(_, hers)| hers == kind).map(|(mother, _)| mother);
        let all_grow = kind != Kind::Gel && mothers().any(|mother| mother.is_active);
        mothers().filter(|mother| all_grow || mother.is_active).map(|mother| mother.spot).collect()
    }

    /// The monsters after the first `grown_ups` were born in this growth, and do not stand in its way.
    fn grow_kind(&mut self, kind: Kind, mothers: &[Spot], grown_ups: usize) {
        let mut is_source = self.sources(kind, mothers);
        for &mother in mothers {
            self.cover(mother, kind);
            is_source[mother] = true;
        }
        let candidates = self.candidates(kind, &is_source, grown_ups);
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
    fn candidates(&self, kind: Kind, is_source: &Grid<bool>, grown_ups: usize) -> Vec<Spot> {
        let sources = self.layout.spots().filter(|&spot| is_source[spot]);
        let touched = sources.flat_map(|spot| self.layout.around(spot));
        let mut candidates: Vec<Spot> =
            touched.filter(|&spot| self.is_fertile(spot, kind, grown_ups)).collect();
        candidates.sort_unstable_by_key(|&spot| Reverse(self.layout.column_order(spot)));
        candidates.dedup();
        candidates
    }

    fn is_fertile(&self, spot: Spot, kind: Kind, grown_ups: usize) -> bool {
        let gives_way = |monster: usize| {
            let Actor { breed, is_active, .. } = self.state.actors[monster];
            monster >= grown_ups || kind == Kind::Gel && breed == Breed::Mother(Kind::Gel) && !is_active
        };
        self.item(spot).is_none()
            && self.terrain(spot).footing() == Footing::Firm
            && self.layout.sites[spot].marking.is_none()
            && spot != self.state.player
            && (!self.has(Layer::Occupied, spot) || self.state.actor_at(spot).is_some_and(gives_way))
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
        if let Some(monster) = self.state.actor_at(spot)
            && matches!(self.state.actors[monster].breed, Breed::Baby(_))
        {
            self.remove_monster(monster);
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
        self.state.layers.remove(Layer::Mirror, spot);
        if self.item(spot).is_some() {
            self.spend(spot);
        }
        self.state.layers.insert(Layer::of(kind), spot);
    }
}
