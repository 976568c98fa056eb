//! The path maps that a brain keeps: how many steps each square is from the player.
//!
//! A map is a breadth-first search on bitboards. It goes only as far as the monsters ask, and is kept for as
//! long as the player and the clear squares stay the same.

use std::hint::select_unpredictable;

use tarstuff_puzzle::Kind;
use tarstuff_puzzle::turns::Direction;

use super::elements::Breed;
use super::grid::{Spot, is_diagonal};
use super::layers::Layer;
use super::layout::Layout;
use super::state::State;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    Ground,
    Air,
}

#[derive(Clone, Default)]
pub(super) struct PathMaps {
    maps: [PathMap; 2],
    scratch: Vec<u64>,
}

#[derive(Clone, Default)]
pub(super) struct PathMap {
    is_fresh: bool,
    source: Spot,
    stride: usize,
    clear: Vec<u64>,
    /// For each cost from 0 on, the words of all the squares that cost no more.
    within: Vec<u64>,
    /// How many costs those are.
    costs: usize,
    is_complete: bool,
    /// The last of those sets widened sideways, with empty words before and after it.
    widened: Vec<u64>,
}

/// The steps that lead no further from the player, best first.
#[derive(Default)]
pub(super) struct Advice {
    /// With one to spare, for `push_if`.
    steps: [Direction; 9],
    len: usize,
    /// The diagonal steps that lead no nearer come last. This many come before them.
    short_len: usize,
}

/// Equally good steps are advised in this order.
const PREFERENCE: [Direction; 8] = {
    use Direction::{E, N, NE, NW, S, SE, SW, W};
    [N, W, E, S, NW, NE, SW, SE]
};

impl PathMaps {
    pub(super) fn forget(&mut self) {
        for map in &mut self.maps {
            map.is_fresh = false;
        }
    }

    /// The map for the room as it is now.
    pub(super) fn current(&mut self, medium: Medium, layout: &Layout, state: &State) -> &mut PathMap {
        let map = &mut self.maps[medium as usize];
        if !map.is_fresh {
            find_clear(medium, layout, state, &mut self.scratch);
            if map.source != state.player || map.clear != self.scratch {
                std::mem::swap(&mut map.clear, &mut self.scratch);
                map.restart(state.player, layout.stride());
            }
            map.is_fresh = true;
        }
        map
    }
}

fn find_clear(medium: Medium, layout: &Layout, state: &State, clear: &mut Vec<u64>) {
    let masks = &layout.masks;
    let [changed, spent, mirrors] =
        [Layer::Changed, Layer::Spent, Layer::Mirror].map(|layer| state.layers.words(layer));
    let [tar, mud, gel] = Kind::ALL.map(|kind| state.layers.words(Layer::of(kind)));
    let word = |at: usize| {
        let as_now = |forms: &[Vec<u64>; 2]| forms[0][at] & !changed[at] | forms[1][at] & changed[at];
        let holes = if medium == Medium::Air { as_now(&masks.holes) } else { 0 };
        let items = masks.cluttered[at] & !spent[at] | tar[at] | mud[at] | gel[at] | mirrors[at];
        (as_now(&masks.firm) | holes) & !items
    };
    clear.clear();
    clear.extend((0..changed.len()).map(word));
    let rubble = state.actors.iter().filter(|actor| actor.breed == Breed::Rubble && actor.is_alive);
    for spot in rubble.map(|rubble| rubble.spot).chain(state.bodies.iter().flatten().copied()) {
        clear[spot.index() / 64] &= !(1 << (spot.index() % 64));
    }
}

impl PathMap {
    fn restart(&mut self, source: Spot, stride: usize) {
        self.source = source;
        self.stride = stride;
        self.within.clear();
        self.within.resize(self.clear.len(), 0);
        self.within[source.index() / 64] = 1 << (source.index() % 64);
        self.costs = 1;
        self.is_complete = false;
        self.widened.resize(self.clear.len() + 2 * self.margin(), 0);
    }

    /// The words by which a step north or south can move a bit.
    fn margin(&self) -> usize {
        self.stride / 64 + 1
    }

    /// Adds the next cost. No bit wraps round to another row, as the ring around the room is never clear.
    fn extend(&mut self) {
        let words = self.clear.len();
        let margin = self.margin();
        let shift = self.stride % 64;
        self.within.resize((self.costs + 1) * words, 0);
        let (last, next) = self.within[(self.costs - 1) * words..].split_at_mut(words);

        let widened = &mut self.widened[margin..][..words];
        let widen =
            |before: u64, word: u64, after: u64| word | word << 1 | word >> 1 | before >> 63 | after << 63;
        for (widened, around) in widened[1..].iter_mut().zip(last.windows(3)) {
            *widened = widen(around[0], around[1], around[2]);
        }
        let word = |at: usize| last.get(at).copied().unwrap_or(0);
        for end in [0, words - 1] {
            widened[end] = widen(word(end.wrapping_sub(1)), last[end], word(end + 1));
        }

        let from = |first: usize| &self.widened[first..][..words];
        let [far_above, above, level, below, far_below] =
            [0, 1, margin, 2 * margin - 1, 2 * margin].map(from);
        let clear = &self.clear[..words];
        let next = &mut next[..words];
        let mut gained = 0;
        for at in 0..words {
            let moved_south = above[at] << shift | far_above[at] >> 1 >> (63 - shift);
            let moved_north = below[at] >> shift | far_below[at] << 1 << (63 - shift);
            next[at] = last[at] | (level[at] | moved_south | moved_north) & clear[at];
            gained |= next[at] ^ last[at];
        }
        self.costs += 1;
        self.is_complete = gained == 0;
    }

    /// Whether a spot costs no more than this, which must be a cost that has been worked out.
    #[inline]
    fn is_within(&self, spot: Spot, cost: usize) -> bool {
        self.within[cost * self.clear.len() + spot.index() / 64] >> (spot.index() % 64) & 1 == 1
    }

    /// `None` if it is infinite.
    pub(super) fn cost(&mut self, spot: Spot) -> Option<usize> {
        let is_clear = self.clear[spot.index() / 64] >> (spot.index() % 64) & 1 == 1;
        if !is_clear && spot != self.source {
            return None;
        }
        while !self.is_within(spot, self.costs - 1) {
            if self.is_complete {
                return None;
            }
            self.extend();
        }
        // A binary search without branches, since the processor would guess half of them wrong.
        let mut least = 0;
        let mut candidates = self.costs;
        while candidates > 1 {
            let half = candidates / 2;
            least = select_unpredictable(self.is_within(spot, least + half - 1), least, least + half);
            candidates -= half;
        }
        Some(least)
    }

    pub(super) fn advice(&mut self, layout: &Layout, spot: Spot) -> Advice {
        let Some(own) = self.cost(spot) else { return self.advice_off_the_map(layout, spot) };
        let mut advice = Advice::default();
        let Some(less) = own.checked_sub(1) else { return advice };
        let neighbours = PREFERENCE.map(|step| layout.next(spot, step));
        let is_nearer = neighbours.map(|next| self.is_within(next, less));
        let is_level = |at: usize| self.is_within(neighbours[at], own) & !is_nearer[at];
        for (step, is_nearer) in PREFERENCE.into_iter().zip(is_nearer) {
            advice.push_if(is_nearer, step);
        }
        for (at, step) in PREFERENCE.into_iter().enumerate() {
            advice.push_if(is_level(at), step);
            if !is_diagonal(step) {
                advice.short_len = advice.len;
            }
        }
        advice
    }

    /// From a square of infinite cost, any neighbour with a finite one is nearer.
    fn advice_off_the_map(&mut self, layout: &Layout, spot: Spot) -> Advice {
        let mut costs = PREFERENCE.map(|step| (self.cost(layout.next(spot, step)), step));
        costs.sort_by_key(|&(cost, _)| cost);
        let mut advice = Advice::default();
        for (cost, step) in costs {
            advice.push_if(cost.is_some(), step);
        }
        advice.short_len = advice.len;
        advice
    }
}

impl Advice {
    /// Without a branch, as this is most of what a brained monster does.
    fn push_if(&mut self, is_advised: bool, step: Direction) {
        self.steps[self.len] = step;
        self.len += usize::from(is_advised);
    }

    pub(super) fn all(&self) -> &[Direction] {
        &self.steps[..self.len]
    }

    pub(super) fn short(&self) -> &[Direction] {
        &self.steps[..self.short_len]
    }
}
