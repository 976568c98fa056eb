//! What an engine is asked for, and what it says on the way.

use tarstuff_puzzle::Goal;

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

impl Objective {
    /// Whether this much progress settles its question, though the gap may still be open.
    pub(crate) fn is_answered_by(self, progress: Progress, goal: Goal) -> bool {
        let Self::AsGoodAs(wanted) = self else { return false };
        let is_reached = progress.value.is_some_and(|value| !goal.prefers(wanted, value));
        let is_ruled_out = progress.bound.is_some_and(|bound| goal.prefers(wanted, bound));
        is_reached || is_ruled_out
    }
}
