//! Tar as dominoes: each cut takes two corners side by side, so the cuts of a play are a matching.
//!
//! That is a bound only on corners which nothing but a lone cut in tar can take. Elsewhere it is a guide.

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Colour, Kind};

use crate::sets::circuit::{Circuit, Lists, Var};
use crate::shapes::cut_as;

/// A maximum matching of the corners that are still there.
#[derive(Clone)]
pub(crate) struct Matching {
    /// For each corner, those that one cut can take with it.
    partners: Lists<Var>,
    mates: Vec<Option<Var>>,
    /// Taken, or set aside to stay.
    is_out: Vec<bool>,
    visits: Vec<Visit>,
    searches: u32,
    pub(crate) ticks: u64,
}

/// Which search for an augmenting path last came to a corner, and from where.
#[derive(Clone, Copy)]
struct Visit {
    search: u32,
    from: Var,
}

/// Corners of one colour, with every corner that can be taken together with one of them.
pub(crate) struct HallSet {
    pub(super) colour: Colour,
    pub(super) corners: Vec<Var>,
    /// How many more there are of the colour than of their partners.
    pub(super) deficiency: usize,
}

/// The two corners that a cut in tar takes.
pub(crate) fn domino(circuit: &Circuit, cut: Var) -> Option<(Var, Var)> {
    let Fact::Cut(_, shape) = circuit.facts[cut] else { return None };
    if cut_as(shape) != Some(Kind::Tar) {
        return None;
    }
    let mut corners = circuit.corners(cut);
    corners.next().zip(corners.next())
}

/// Whether nothing but a cut in tar can take this corner.
pub(crate) fn is_plain(circuit: &Circuit, corner: Var) -> bool {
    circuit.inputs(corner).iter().all(|&taker| domino(circuit, taker).is_some())
}

fn colour(circuit: &Circuit, corner: Var) -> Option<Colour> {
    circuit.corner(corner).map(|corner| corner.colour())
}

impl Matching {
    pub(crate) fn new(circuit: &Circuit) -> Self {
        let mut pairs = Vec::new();
        for (a, b) in circuit.choices().filter_map(|cut| domino(circuit, cut)) {
            debug_assert_ne!(colour(circuit, a), colour(circuit, b), "the graph is bipartite");
            pairs.extend([(a.index(), b), (b.index(), a)]);
        }
        pairs.sort_unstable();
        pairs.dedup();
        let count = pairs.last().map_or(0, |(corner, _)| corner + 1);
        let mut matching = Self {
            partners: Lists::grouped(count, &pairs),
            mates: vec![None; count],
            is_out: vec![false; count],
            visits: vec![Visit { search: 0, from: Var::new(0) }; count],
            searches: 0,
            ticks: 0,
        };
        let corners: Vec<Var> = matching.corners().collect();
        matching.match_up(&corners);
        matching
    }

    /// The corners of tar.
    fn corners(&self) -> impl Iterator<Item = Var> {
        (0..self.partners.len()).map(Var::new).filter(|&corner| self.has(corner))
    }

    pub(crate) fn has(&self, corner: Var) -> bool {
        corner.index() < self.partners.len() && !self.partners.get(corner.index()).is_empty()
    }

    pub(crate) fn are_mates(&self, (a, b): (Var, Var)) -> bool {
        self.mates[a] == Some(b)
    }

    fn is_exposed(&self, corner: Var) -> bool {
        !self.is_out[corner] && self.mates[corner].is_none()
    }

    /// Takes a domino if a maximum matching contains it, or if `anyway`. Returns whether it did.
    pub(crate) fn take(&mut self, (a, b): (Var, Var), anyway: bool) -> bool {
        if !anyway && (self.is_out[a] || self.is_out[b]) {
            return false;
        }
        let mate_of_a = self.remove(a);
        let mate_of_b = self.remove(b);
        match (mate_of_a, mate_of_b) {
            (None, None) => true,
            (Some(mate), None) | (None, Some(mate)) => {
                if mate != b {
                    self.augment(mate);
                }
                true
            }
            // It breaks up two dominoes, so one must be won back.
            (Some(mate_of_a), Some(mate_of_b)) => {
                if self.augment(mate_of_a) || self.augment(mate_of_b) || anyway {
                    return true;
                }
                self.put_back(a, mate_of_a);
                self.put_back(b, mate_of_b);
                false
            }
        }
    }

    /// Takes some corners if that costs the matching at most so many dominoes. Returns whether it did.
    pub(crate) fn take_all(&mut self, corners: &[Var], affordable: usize) -> bool {
        let is_there = |&corner: &Var| self.has(corner) && !self.is_out[corner];
        let corners: Vec<Var> = corners.iter().copied().filter(is_there).collect();
        let widowed: Vec<Var> = corners.iter().filter_map(|&corner| self.remove(corner)).collect();
        let lost = widowed.len() - self.match_up(&widowed);
        if lost <= affordable {
            return true;
        }
        for &corner in &corners {
            self.is_out[corner] = false;
        }
        self.match_up(&corners);
        self.match_up(&widowed);
        false
    }

    /// The corners that some maximum matching leaves over.
    pub(crate) fn spare_corners(&mut self) -> Vec<Var> {
        let mut corners: Vec<Var> = self.corners().filter(|&corner| self.is_exposed(corner)).collect();
        self.follow_alternating_paths(&mut corners);
        corners
    }

    /// Sets a spare corner aside, and matches the rest as fully as before.
    pub(crate) fn leave(&mut self, corner: Var) {
        if let Some(mate) = self.remove(corner) {
            self.augment(mate);
        }
    }

    /// Finds mates for those of these corners that need one, and returns how many dominoes that adds.
    fn match_up(&mut self, corners: &[Var]) -> usize {
        let mut added = 0;
        for &corner in corners {
            if self.is_exposed(corner) && self.augment(corner) {
                added += 1;
            }
        }
        added
    }

    /// Returns the mate that it had.
    fn remove(&mut self, corner: Var) -> Option<Var> {
        self.is_out[corner] = true;
        let mate = self.mates[corner].take()?;
        debug_assert_eq!(self.mates[mate], Some(corner));
        self.mates[mate] = None;
        Some(mate)
    }

    fn put_back(&mut self, corner: Var, mate: Var) {
        self.is_out[corner] = false;
        self.mates[corner] = Some(mate);
        self.mates[mate] = Some(corner);
    }

    /// Finds a mate for a corner that has none, by shifting others along a shortest augmenting path.
    fn augment(&mut self, start: Var) -> bool {
        let Some(mut end) = self.follow_alternating_paths(&mut vec![start]) else { return false };
        loop {
            let from = self.visits[end].from;
            self.mates[end] = Some(from);
            match self.mates[from].replace(end) {
                Some(next) => end = next,
                None => return true,
            }
        }
    }

    /// Adds the mates of the listed corners' partners to the list, until a partner has none. Returns that one.
    fn follow_alternating_paths(&mut self, list: &mut Vec<Var>) -> Option<Var> {
        self.searches += 1;
        let mut next = 0;
        while let Some(&corner) = list.get(next) {
            next += 1;
            self.ticks += 2;
            for &partner in self.partners.get(corner.index()) {
                if self.is_out[partner] || self.visits[partner].search == self.searches {
                    continue;
                }
                self.visits[partner] = Visit { search: self.searches, from: corner };
                let Some(mate) = self.mates[partner] else { return Some(partner) };
                list.push(mate);
            }
        }
        None
    }

    /// Sets that show why the matching is no larger: a whole blob where its value tells all.
    pub(crate) fn hall_sets(&mut self, circuit: &Circuit) -> Vec<HallSet> {
        let mut sets = Vec::new();
        for blob in self.blobs() {
            let exposed = |wanted| -> Vec<Var> {
                let of_colour =
                    blob.iter().copied().filter(|&corner| colour(circuit, corner) == Some(wanted));
                of_colour.filter(|&corner| self.mates[corner].is_none()).collect()
            };
            let light = exposed(Colour::Light);
            let dark = exposed(Colour::Dark);
            if dark.is_empty() {
                sets.push(HallSet { colour: Colour::Light, corners: blob, deficiency: light.len() });
            } else if light.is_empty() {
                sets.push(HallSet { colour: Colour::Dark, corners: blob, deficiency: dark.len() });
            } else {
                sets.push(self.hall_set_round(Colour::Light, light));
                sets.push(self.hall_set_round(Colour::Dark, dark));
            }
        }
        sets
    }

    /// All that alternating paths reach from these exposed corners.
    fn hall_set_round(&mut self, colour: Colour, mut corners: Vec<Var>) -> HallSet {
        let deficiency = corners.len();
        let augmenting = self.follow_alternating_paths(&mut corners);
        debug_assert_eq!(augmenting, None, "a maximum matching has no augmenting path");
        let partners: Vec<Var> = corners.iter().filter_map(|&corner| self.mates[corner]).collect();
        debug_assert_eq!(corners.len(), partners.len() + deficiency);
        corners.extend(partners);
        HallSet { colour, corners, deficiency }
    }

    /// The sets of corners that dominoes join.
    fn blobs(&self) -> Vec<Vec<Var>> {
        let mut blobs = Vec::new();
        let mut is_placed = vec![false; self.mates.len()];
        for first in self.corners() {
            if is_placed[first] {
                continue;
            }
            let mut blob = Vec::new();
            let mut todo = vec![first];
            while let Some(corner) = todo.pop() {
                if !is_placed[corner] {
                    is_placed[corner] = true;
                    blob.push(corner);
                    todo.extend(self.partners.get(corner.index()));
                }
            }
            blobs.push(blob);
        }
        blobs
    }
}
