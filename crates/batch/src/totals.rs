//! How a batch went.

use tarstuff_puzzle::Status;

use crate::roster::Roster;

/// How many puzzles ended in each way.
#[derive(Default)]
pub struct Totals {
    optimal: usize,
    impossible: usize,
    pub feasible: usize,
    pub unknown: usize,
    /// Those that cannot be read.
    pub bad: usize,
    /// Those on which the solver failed before it had any result.
    pub failed: usize,
    /// Among the others, those that an earlier run had settled.
    pub reused: usize,
    /// Whether a room of a hold is impossible by a goal that the game does not set.
    pub has_uncleared_rooms: bool,
}

impl Totals {
    pub(crate) fn new(roster: &Roster, reused: usize) -> Self {
        let mut totals = Self { reused, ..Self::default() };
        for (at, entry) in roster.entries.iter().enumerate() {
            match roster.latest[at].map(|(record, _)| record.status) {
                Some(Status::Optimal) => totals.optimal += 1,
                Some(Status::Impossible) => totals.impossible += 1,
                Some(Status::Feasible) => totals.feasible += 1,
                None if entry.key.is_none() => totals.bad += 1,
                None if roster.failures.contains_key(&at) => totals.failed += 1,
                Some(Status::Unknown) | None => totals.unknown += 1,
            }
        }
        totals
    }

    pub fn puzzles(&self) -> usize {
        self.by_status().map(|(_, count)| count).sum()
    }

    /// Each status that occurs, and how often.
    pub fn by_status(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let counts = [
            ("optimal", self.optimal),
            ("impossible", self.impossible),
            ("feasible", self.feasible),
            ("unknown", self.unknown),
            ("error", self.bad + self.failed),
        ];
        counts.into_iter().filter(|&(_, count)| count > 0)
    }
}
