//! What an engine is asked for, and what it says on the way and at the end.

use tarstuff_puzzle::Solution;
use tarstuff_search::Limit;

/// What makes one solution better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The goal's value alone.
    Value,
    /// The goal's value, and among equals the fewest cuts.
    ValueThenFewestCuts,
    /// Whether any solution is at least as good as this value. [`prove`](crate::prove) stops once it knows.
    AsGoodAs(u32),
}

/// How far an engine has come, in the goal's own units.
// `tarstuff-solver` exports it, so it may only grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The value of the best solution so far.
    pub value: Option<u32>,
    /// No solution is better than this.
    pub bound: Option<u32>,
}

impl Progress {
    /// A value and a bound, where there are any.
    pub const fn new(value: Option<u32>, bound: Option<u32>) -> Self {
        Self { value, bound }
    }
}

/// What an engine found and proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The best solution found. It may hold cuts that could be left out.
    pub solution: Option<Solution>,
    /// No solution is better than this, in the goal's own units. `None` proves the goal impossible.
    pub bound: Option<u32>,
    /// No solution as good as this one has fewer cuts. It is 0 if nothing is known.
    pub cuts_bound: u32,
    /// What stopped the engine early.
    pub limit: Option<Limit>,
    /// How many times a state's moves were generated.
    pub expanded: u64,
    /// How many different states were kept.
    pub stored: u64,
}
