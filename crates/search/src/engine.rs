//! What every engine is asked, and what it comes back with.

use crate::Limit;

/// How an engine goes about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The engine's own best way.
    Auto,
    /// Only breadth-first search over states.
    Bfs,
    /// Only A* over states.
    AStar,
}

/// What an engine found and proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<Solution> {
    /// The best solution found.
    pub solution: Option<Solution>,
    /// No solution is better than this, in the goal's own units. `None` proves the goal impossible.
    pub bound: Option<u32>,
    /// No solution as good as this one does better in the tie-break. It is 0 if nothing is known.
    pub tie_bound: u32,
    /// What stopped the engine early.
    pub limit: Option<Limit>,
    /// How many times a state's moves were generated, or the engine's own steps of search.
    pub expanded: u64,
    /// How many different states were kept, or what the engine keeps instead, such as steps of a proof.
    pub stored: u64,
    /// The most memory that was reserved at once.
    pub peak_bytes: u64,
}

impl<Solution> Outcome<Solution> {
    /// A solution and a bound that took no work, and that no limit cut short.
    pub const fn new(solution: Option<Solution>, bound: Option<u32>) -> Self {
        Self { solution, bound, tie_bound: 0, limit: None, expanded: 0, stored: 0, peak_bytes: 0 }
    }
}
