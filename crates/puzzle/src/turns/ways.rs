//! The ways in and out of a room, as a player counts them: each run of edge squares, and each flight of stairs.

use std::collections::BTreeSet;

use super::{Exit, Ground, Scene, SceneError, Side, Start, Thing};
use crate::{Goal, Square};

impl Scene {
    /// The squares from which the player can leave: those of each run along the edge, and of each stairs.
    #[doc(hidden)]
    pub fn ways_out(&self) -> Vec<Vec<Square>> {
        let mut ways = self.ways();
        for way in &mut ways {
            way.retain(|&square| self.leads_out(square));
        }
        ways.retain(|way| !way.is_empty());
        ways
    }

    /// The starts on each run of edge squares, and on each entrance.
    #[doc(hidden)]
    pub fn ways_in(&self) -> Vec<Vec<Start>> {
        let starts_on = |way: Vec<Square>| -> Vec<Start> {
            self.starts.iter().copied().filter(|start| way.contains(&start.square)).collect()
        };
        self.ways().into_iter().map(starts_on).filter(|starts| !starts.is_empty()).collect()
    }

    /// The squares from which leaving meets the goal `win`, for a player who came in on this one.
    #[doc(hidden)]
    pub fn wanted_ways_out(&self, start: Square) -> Vec<Square> {
        let mut wanted = Vec::new();
        for way in self.ways() {
            let is_wanted = |square: Square| {
                self.leave_by.is_empty()
                    || self.leave_by.iter().any(|&exit| self.is_named_by(exit, square, &way, start))
            };
            wanted.extend(way.iter().copied().filter(|&square| self.leads_out(square) && is_wanted(square)));
        }
        wanted
    }

    fn is_named_by(&self, exit: Exit, square: Square, way: &[Square], start: Square) -> bool {
        match exit {
            Exit::At(named) => way.contains(&named),
            Exit::Over(side) => self.is_exit(side.of(square)),
            Exit::Stairs => self.has_stairs(square),
            Exit::Other => !way.contains(&start),
        }
    }

    /// A choice that names no way out is a slip. That there is no other way than the way in is an answer.
    pub(super) fn check_leaving(&self) -> Result<(), SceneError> {
        if self.leave_by.is_empty() {
            return Ok(());
        }
        if self.goal != Goal::Win {
            return Err(SceneError::Staying);
        }
        let ways = self.ways();
        let start = self.starts[0].square;
        for &exit in self.leave_by.iter().filter(|&&exit| exit != Exit::Other) {
            let is_named = |way: &Vec<Square>| {
                way.iter().any(|&square| self.leads_out(square) && self.is_named_by(exit, square, way, start))
            };
            if !ways.iter().any(is_named) {
                return Err(SceneError::NoSuchExit(exit));
            }
        }
        Ok(())
    }

    fn has_stairs(&self, square: Square) -> bool {
        self[square].ground == Ground::Stairs
    }

    fn leads_out(&self, square: Square) -> bool {
        self.has_stairs(square) || self.is_open_edge(square)
    }

    /// Whether it has an exit straight across, and the player might ever stand on it.
    fn is_open_edge(&self, square: Square) -> bool {
        let cell = self[square];
        let is_blocked = matches!(cell.ground, Ground::Wall | Ground::Pit | Ground::Water)
            || matches!(cell.thing, Some(Thing::Orb | Thing::Obstacle));
        Side::ALL.into_iter().any(|side| self.is_exit(side.of(square)))
            && (!is_blocked || self.starts.iter().any(|start| start.square == square))
    }

    /// The starts and the squares that lead out, grouped.
    fn ways(&self) -> Vec<Vec<Square>> {
        let starts = self.starts.iter().map(|start| start.square);
        let mut free: BTreeSet<Square> =
            self.squares().filter(|&square| self.leads_out(square)).chain(starts).collect();
        let mut ways = Vec::new();
        while let Some(first) = free.pop_first() {
            let mut way = vec![first];
            let mut done = 0;
            while let Some(&square) = way.get(done) {
                let beside = Side::ALL.map(|side| side.of(square));
                way.extend(
                    beside.into_iter().filter(|&next| self.are_alike(square, next) && free.remove(&next)),
                );
                done += 1;
            }
            way.sort_unstable();
            ways.push(way);
        }
        ways
    }

    /// Whether two squares side by side are both stairs, or both on the edge.
    fn are_alike(&self, one: Square, other: Square) -> bool {
        let is_on_edge = |square| Side::ALL.into_iter().any(|side| !self.contains(side.of(square)));
        match (self.has_stairs(one), self.has_stairs(other)) {
            (false, false) => is_on_edge(one) && is_on_edge(other),
            (one, other) => one && other,
        }
    }
}
