//! What the solver returns.

use std::time::Duration;

use serde::Serialize;
use tarstuff_proof::Certificate;
use tarstuff_puzzle::turns::{Direction, Key, Start};
use tarstuff_puzzle::{Claim, Square};
use tarstuff_search::{Limit, Outcome};
use tarstuff_turns::{Furthest, Route};

/// The result for one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What was found and proven.
    pub claim: Claim,
    /// The entrance from which the solution is played, if the room has a player.
    pub start: Option<Square>,
    /// In the turn model, the way that the player faces there.
    pub facing: Option<Direction>,
    /// Why the bound holds, in a few words.
    pub reason: String,
    /// What stopped the work before the puzzle was decided.
    pub limit: Option<Limit>,
    /// What it took.
    pub stats: Stats,
    /// Present if [`Options::certify`](crate::Options::certify) asked for it, except in the turn model.
    pub certificate: Option<Certificate>,
    /// In the turn model, the first solution, which the rest of the time went to shortening.
    pub first: Option<FirstSolution>,
    /// In the turn model, the value of the puzzle's own keys, up to where they meet the goal best.
    pub given: Option<u32>,
    /// In the turn model, how far an undecided search got without a solution.
    pub furthest: Option<Furthest>,
}

/// The first solution that a search had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstSolution {
    /// What it was worth.
    pub value: u32,
    /// How long the search had run.
    pub after: Duration,
}

impl Answer {
    pub(crate) fn new(claim: Claim, reason: String) -> Self {
        Self {
            claim,
            start: None,
            facing: None,
            reason,
            limit: None,
            stats: Stats::default(),
            certificate: None,
            first: None,
            given: None,
            furthest: None,
        }
    }

    /// The start and the keys of a solution in the turn model, unless it has placements or switches.
    pub fn route(&self) -> Option<(Start, Vec<Key>)> {
        Some((Start { square: self.start?, facing: self.facing? }, self.claim.solution.as_ref()?.keys()?))
    }

    /// The start and the commands of a solution in the turn model, also if it has placements or switches.
    pub fn full_route(&self) -> Option<Route> {
        let start = Start { square: self.start?, facing: self.facing? };
        Some(Route::new(start, self.claim.solution.as_ref()?.commands()?))
    }
}

/// What a result took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// States expanded; for `auto`, conflicts met, or with blobs, changes tried as well.
    pub expanded: u64,
    /// States stored; for `auto` in a room, steps in the proof.
    pub stored: u64,
    /// The most memory that the search held at once.
    pub peak_bytes: u64,
}

impl Stats {
    pub(crate) fn of<Solution>(outcome: &Outcome<Solution>) -> Self {
        Self { expanded: outcome.expanded, stored: outcome.stored, peak_bytes: outcome.peak_bytes }
    }
}

/// The solver's own checks refused its result. This is a bug in the solver, never the puzzle's fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("internal error: {0}")]
pub struct InternalError(String);

impl InternalError {
    pub(crate) fn new(cause: String) -> Self {
        Self(cause)
    }
}
