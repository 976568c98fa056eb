//! The most pairs that can be provoked at once, and the crowds that show why there are no more.
//!
//! Neighbours differ in colour, so this is bipartite matching. Searches in one phase share their
//! marks, as in Pothen and Fan's method, which makes a phase linear.

use tarstuff_puzzle::{Colour, Square};

use crate::grid::beside;
use crate::play::Move;

pub(crate) struct Matching<'a> {
    blobs: &'a [Square],
    near: Vec<[Option<u32>; 4]>,
    mates: Vec<Option<usize>>,
}

impl<'a> Matching<'a> {
    /// The blobs must be in reading order.
    pub(crate) fn new(blobs: &'a [Square]) -> Self {
        let find = |square| blobs.binary_search(&square).ok().map(|index| index as u32);
        let near = blobs.iter().map(|&blob| beside(blob).map(find)).collect();
        let mut matching = Self { blobs, near, mates: vec![None; blobs.len()] };
        while matching.phase() {}
        matching
    }

    fn near(&self, blob: usize) -> impl Iterator<Item = usize> + use<> {
        self.near[blob].into_iter().flatten().map(|index| index as usize)
    }

    /// Returns whether the matching grew.
    fn phase(&mut self) -> bool {
        let mut came_from = vec![None; self.blobs.len()];
        let mut queue = Vec::new();
        let mut grew = false;
        for root in 0..self.blobs.len() {
            if self.mates[root].is_some() || self.blobs[root].colour() == Colour::Dark {
                continue;
            }
            let mut end = self.search(root, &mut came_from, &mut queue);
            grew |= end.is_some();
            while let Some((dark, light)) = end.and_then(|dark| Some((dark, came_from[dark]?))) {
                self.mates[dark] = Some(light);
                end = self.mates[light].replace(dark);
            }
        }
        grew
    }

    /// The nearest single blob that an alternating path leads to.
    fn search(&self, root: usize, came_from: &mut [Option<usize>], queue: &mut Vec<usize>) -> Option<usize> {
        queue.clear();
        queue.push(root);
        let mut next = 0;
        while let Some(&light) = queue.get(next) {
            next += 1;
            for dark in self.near(light) {
                if came_from[dark].is_none() {
                    came_from[dark] = Some(light);
                    let Some(mate) = self.mates[dark] else { return Some(dark) };
                    queue.push(mate);
                }
            }
        }
        None
    }

    pub(crate) fn provokes(&self) -> impl Iterator<Item = Move> {
        self.mates.iter().enumerate().filter_map(|(blob, mate)| {
            mate.filter(|&mate| blob < mate).map(|mate| Move::Provoke(self.blobs[blob], self.blobs[mate]))
        })
    }

    /// The blobs that have no mate.
    pub(crate) fn singles(&self) -> impl Iterator<Item = usize> {
        (0..self.blobs.len()).filter(|&blob| self.mates[blob].is_none())
    }

    /// A single blob with all that could give way to it, unless they are more than `most`. They have
    /// one neighbour too few between them (Hall's theorem).
    pub(crate) fn crowd(&self, single: usize, most: usize) -> Option<Vec<Square>> {
        let mut crowd = vec![single];
        let mut next = 0;
        while let Some(&blob) = crowd.get(next) {
            next += 1;
            for rival in self.near(blob).filter_map(|other| self.mates[other]) {
                if !crowd.contains(&rival) {
                    crowd.push(rival);
                }
            }
            if crowd.len() > most {
                return None;
            }
        }
        Some(crowd.into_iter().map(|blob| self.blobs[blob]).collect())
    }
}
