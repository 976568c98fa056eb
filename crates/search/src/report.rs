//! What a search says, on the way and at the end.

use crate::{Cost, Limit};

/// How far a search has come. Each report improves on the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The cost of the best solution so far.
    pub cost: Option<Cost>,
    /// No solution costs less.
    pub bound: Cost,
}

/// A solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The states from a start to the stop. Between two of them, play the cheapest move.
    pub states: Vec<Vec<u64>>,
    /// What it costs. If a limit stopped A*, and the game's estimate can fall by more than a move
    /// costs, the path may be cheaper still.
    pub cost: Cost,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best solution found.
    pub best: Option<Path>,
    /// No solution costs less. `None` proves that there is no solution.
    pub bound: Option<Cost>,
    /// What stopped the search. With `None`, `best` is optimal or there is no solution.
    pub limit: Option<Limit>,
    /// How many times a state's moves were generated.
    pub expanded: u64,
    /// How many different states were met.
    pub stored: u64,
}
