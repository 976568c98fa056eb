//! The queue of a shortest-path search with small whole costs: Dial's buckets.

use crate::rules::{Grid, Layout, Spot};

pub(super) const UNREACHED: u16 = u16::MAX;
const END: u32 = u32::MAX;

pub(super) struct Frontier {
    pub(super) distances: Grid<u16>,
    /// For each distance, its latest entry.
    heads: Vec<u32>,
    /// A spot, and the entry before it at the same distance.
    entries: Vec<(Spot, u32)>,
    nearest: usize,
}

impl Frontier {
    pub(super) fn new(layout: &Layout) -> Self {
        Self { distances: layout.filled(UNREACHED), heads: Vec::new(), entries: Vec::new(), nearest: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.distances.fill(UNREACHED);
        self.heads.clear();
        self.entries.clear();
        self.nearest = 0;
    }

    /// Queues a spot, unless it is known to be as near already.
    #[inline]
    pub(super) fn reach(&mut self, spot: Spot, distance: u16) {
        if distance < self.distances[spot] {
            self.requeue(spot, distance);
        }
    }

    pub(super) fn requeue(&mut self, spot: Spot, distance: u16) {
        let bucket = usize::from(distance);
        if bucket >= self.heads.len() {
            self.heads.resize(bucket + 16, END);
        }
        self.distances[spot] = distance;
        self.entries.push((spot, self.heads[bucket]));
        self.heads[bucket] = self.entries.len() as u32 - 1;
        self.nearest = self.nearest.min(bucket);
    }

    pub(super) fn pop(&mut self) -> Option<(Spot, u16)> {
        loop {
            let head = self.heads.get_mut(self.nearest)?;
            let Some(&(spot, before)) = self.entries.get(*head as usize) else {
                self.nearest += 1;
                continue;
            };
            *head = before;
            if usize::from(self.distances[spot]) == self.nearest {
                return Some((spot, self.nearest as u16));
            }
        }
    }
}
