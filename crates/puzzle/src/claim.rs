//! What a result says about a puzzle.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Goal, Solution};

/// How far a puzzle is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The solution is proven best.
    Optimal,
    /// It is proven that the goal cannot be met.
    Impossible,
    /// There is a solution, not proven best.
    Feasible,
    /// No solution was found, and none is ruled out.
    Unknown,
}

impl Status {
    /// Whether nothing is left to find out.
    pub const fn is_decided(self) -> bool {
        matches!(self, Self::Optimal | Self::Impossible)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::Impossible => "impossible",
            Self::Feasible => "feasible",
            Self::Unknown => "unknown",
        })
    }
}

/// The fields that a result and its certificate share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    /// What was asked.
    pub goal: Goal,
    /// How far it is settled.
    pub status: Status,
    /// What the solution is worth.
    pub value: Option<u32>,
    /// No solution is better than this. `None` when there is no solution at all.
    pub bound: Option<u32>,
    /// The best solution found.
    pub solution: Option<Solution>,
    /// Present when the fewest cuts among the best solutions were asked for too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tie_break: Option<TieBreak>,
}

/// The claim about cuts among the solutions that are at least as good as the one given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TieBreak {
    /// The cuts in the solution given.
    pub cuts: u32,
    /// No solution as good has fewer cuts than this.
    pub bound: u32,
}

impl Claim {
    /// The claim made by a solution with its value, if any, and a bound, if the goal is not ruled out.
    pub fn new(
        goal: Goal,
        best: Option<(Solution, u32)>,
        bound: Option<u32>,
        tie_break: Option<TieBreak>,
    ) -> Self {
        let (solution, value) = best.unzip();
        let status = match (value, bound) {
            (None, None) => Status::Impossible,
            (None, Some(_)) => Status::Unknown,
            _ if value == bound && tie_break.is_none_or(|tie| tie.cuts == tie.bound) => Status::Optimal,
            _ => Status::Feasible,
        };
        Self { goal, status, value, bound, solution, tie_break }
    }
}
