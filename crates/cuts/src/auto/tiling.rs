//! Tar as dominoes: each cut takes two corners side by side, so the cuts of a play are a matching.

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::Colour;

use super::circuit::Circuit;
use super::literal::{Lists, Var};

/// A largest matching of the corners that are still there.
#[derive(Clone)]
pub(super) struct Tiling {
    /// For each corner, those that one cut can take with it.
    partners: Lists<Var>,
    mates: Vec<Option<Var>>,
    /// Taken, or set aside to stay.
    is_out: Vec<bool>,
    /// For the search for a better matching: when each corner was last seen, and from where.
    seen: Vec<(u32, Var)>,
    searches: u32,
    pub(super) ticks: u64,
}

/// Corners of one colour, with every corner that can be taken together with one of them.
pub(super) struct HallSet {
    pub(super) colour: Colour,
    pub(super) corners: Vec<Var>,
    /// How many more there are of the colour than of their partners.
    pub(super) spare: usize,
}

/// The two corners that a cut in tar takes.
pub(super) fn domino(circuit: &Circuit, cut: Var) -> Option<(Var, Var)> {
    let Fact::Cut(_, 0b0011 | 0b0110 | 0b1100 | 0b1001) = circuit.facts[cut] else { return None };
    let mut corners = circuit.corners(cut);
    corners.next().zip(corners.next())
}

/// Whether nothing but a cut in tar can take this corner. The matching is a bound only on such corners.
pub(super) fn is_plain(circuit: &Circuit, corner: Var) -> bool {
    circuit.inputs(corner).iter().all(|&taker| domino(circuit, taker).is_some())
}

impl Tiling {
    pub(super) fn new(circuit: &Circuit) -> Self {
        let dominoes = circuit.choices().filter_map(|cut| domino(circuit, cut));
        let mut pairs: Vec<_> = dominoes.flat_map(|(a, b)| [(a.index(), b), (b.index(), a)]).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let corners = pairs.last().map_or(0, |(corner, _)| corner + 1);
        let mut tiling = Self {
            partners: Lists::grouped(corners, &pairs),
            mates: vec![None; corners],
            is_out: vec![false; corners],
            seen: vec![(0, Var::new(0)); corners],
            searches: 0,
            ticks: 0,
        };
        tiling.match_up(&tiling.corners().collect::<Vec<_>>());
        tiling
    }

    /// The corners of tar.
    pub(super) fn corners(&self) -> impl Iterator<Item = Var> {
        (0..self.partners.len()).filter(|&at| !self.partners.get(at).is_empty()).map(Var::new)
    }

    pub(super) fn are_mates(&self, (a, b): (Var, Var)) -> bool {
        self.mates[a] == Some(b)
    }

    /// Takes a domino if a largest matching contains it, or if `anyway`. Returns whether it did.
    pub(super) fn take(&mut self, (a, b): (Var, Var), anyway: bool) -> bool {
        if !anyway && (self.is_out[a] || self.is_out[b]) {
            return false;
        }
        let (old_a, old_b) = (self.remove(a), self.remove(b));
        let (Some(old_a), Some(old_b)) = (old_a, old_b) else {
            old_a.or(old_b).filter(|&old| old != b).into_iter().for_each(|old| _ = self.augment(old));
            return true;
        };
        if self.augment(old_a) || self.augment(old_b) || anyway {
            return true;
        }
        for (corner, mate) in [(a, old_a), (b, old_b)] {
            (self.is_out[corner], self.mates[corner], self.mates[mate]) = (false, Some(mate), Some(corner));
        }
        false
    }

    pub(super) fn has(&self, corner: Var) -> bool {
        corner.index() < self.partners.len() && !self.partners.get(corner.index()).is_empty()
    }

    /// Takes some corners if that costs the largest matching at most so many dominoes. Returns whether it did.
    pub(super) fn take_all(&mut self, corners: &[Var], affordable: usize) -> bool {
        let corners: Vec<Var> =
            corners.iter().copied().filter(|&corner| self.has(corner) && !self.is_out[corner]).collect();
        let widowed: Vec<Var> = corners.iter().filter_map(|&corner| self.remove(corner)).collect();
        let lost = widowed.len() - self.match_up(&widowed);
        if lost > affordable {
            corners.iter().for_each(|&corner| self.is_out[corner] = false);
            self.match_up(&[corners, widowed].concat());
        }
        lost <= affordable
    }

    /// Finds mates for those of these corners that need one, and returns how many dominoes that adds.
    fn match_up(&mut self, corners: &[Var]) -> usize {
        corners
            .iter()
            .filter(|&&corner| !self.is_out[corner] && self.mates[corner].is_none() && self.augment(corner))
            .count()
    }

    /// The corners that some largest matching leaves over.
    pub(super) fn spare_corners(&mut self) -> Vec<Var> {
        let mut corners: Vec<Var> =
            self.corners().filter(|&corner| self.mates[corner].is_none() && !self.is_out[corner]).collect();
        self.explore(&mut corners);
        corners
    }

    /// Sets a spare corner aside, and matches the rest as fully as before.
    pub(super) fn leave(&mut self, corner: Var) {
        self.remove(corner).into_iter().for_each(|mate| _ = self.augment(mate));
    }

    /// Returns the mate that it had.
    fn remove(&mut self, corner: Var) -> Option<Var> {
        self.is_out[corner] = true;
        self.mates[corner].take().inspect(|&mate| self.mates[mate] = None)
    }

    /// Finds a mate for a corner that has none, by shifting others along a shortest path.
    fn augment(&mut self, start: Var) -> bool {
        let Some(mut end) = self.explore(&mut vec![start]) else { return false };
        loop {
            let from = self.seen[end].1;
            self.mates[end] = Some(from);
            match self.mates[from].replace(end) {
                Some(next) => end = next,
                None => return true,
            }
        }
    }

    /// Adds the mates of the listed corners' partners to the list, until a partner has none.
    fn explore(&mut self, list: &mut Vec<Var>) -> Option<Var> {
        self.searches += 1;
        let mut next = 0;
        while let Some(&corner) = list.get(next) {
            (next, self.ticks) = (next + 1, self.ticks + 2);
            for &partner in self.partners.get(corner.index()) {
                if !self.is_out[partner] && self.seen[partner].0 != self.searches {
                    self.seen[partner] = (self.searches, corner);
                    let Some(mate) = self.mates[partner] else { return Some(partner) };
                    list.push(mate);
                }
            }
        }
        None
    }

    /// Sets that show why the matching is no larger: a whole blob where its value tells all.
    pub(super) fn hall_sets(&mut self, circuit: &Circuit) -> Vec<HallSet> {
        let colour_of = |var: Var| circuit.corner(var).map(|corner| corner.colour());
        let (mut sets, mut is_placed) = (Vec::new(), vec![false; self.mates.len()]);
        for first in self.corners().collect::<Vec<_>>() {
            let (mut blob, mut todo) = (Vec::new(), vec![first]);
            while let Some(corner) = todo.pop() {
                if !std::mem::replace(&mut is_placed[corner], true) {
                    blob.push(corner);
                    todo.extend(self.partners.get(corner.index()));
                }
            }
            let unmatched = |colour| -> Vec<Var> {
                blob.iter()
                    .copied()
                    .filter(|&var| self.mates[var].is_none() && colour_of(var) == Some(colour))
                    .collect()
            };
            match [Colour::Light, Colour::Dark].map(|colour| (colour, unmatched(colour))) {
                _ if blob.is_empty() => {}
                [(colour, spare), (_, none)] | [(_, none), (colour, spare)] if none.is_empty() => {
                    sets.push(HallSet { colour, corners: blob, spare: spare.len() });
                }
                both => sets.extend(both.map(|(colour, mut corners)| {
                    let spare = corners.len();
                    self.explore(&mut corners);
                    let partners: Vec<Var> =
                        corners.iter().filter_map(|&corner| self.mates[corner]).collect();
                    HallSet { colour, corners: [corners, partners].concat(), spare }
                })),
            }
        }
        sets
    }
}
