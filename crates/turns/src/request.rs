//! What a search of the turn model is told, and what it comes to.

use tarstuff_search::Outcome;

use crate::bounds::DeadEnd;
use crate::explore::PlanStep;
use crate::route::Route;

/// What is known about a room, and what is wanted.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hint {
    /// Cuts that meet the goal in the cut model. Most beams keep to them.
    pub plan: Vec<PlanStep>,
    /// Whether it is proven that no play removes all tarstuff.
    pub tarstuff_stays: bool,
    /// Solutions to improve, or beginnings to go on from.
    pub routes: Vec<Route>,
    /// Whether any solution will do.
    pub stops_at_first: bool,
    /// Searches with different seeds try different things.
    pub seed: u64,
}

/// Who hears of a search, from any thread.
pub struct Listener<'a> {
    /// Hears of each better value and bound.
    pub on_progress: &'a (dyn Fn(Option<u32>, u32) + Sync),
    /// Now and then gets the best solution, or else the play that came nearest to one.
    pub on_route: &'a (dyn Fn(Route) + Sync),
}

#[cfg(test)]
impl Listener<'_> {
    /// Nobody.
    pub(crate) const DEAF: Self = Self { on_progress: &|_, _| (), on_route: &|_| () };
}

/// What a search came to.
#[non_exhaustive]
pub struct Searched {
    /// What it found and proved. Its `expanded` counts the turns played.
    pub outcome: Outcome<Route>,
    /// Why the goal cannot be met, if that took no search.
    pub dead_end: Option<DeadEnd>,
    /// Without a solution, how near it came to one.
    pub furthest: Option<Furthest>,
}

/// The play that came nearest to a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Furthest {
    /// The player lives through it.
    pub route: Route,
    /// What it has done and what it has left, as a sentence without its full stop.
    pub shortfall: String,
}

impl Searched {
    /// The same goal `win` from two ways in, of which the player picks one.
    pub(crate) fn or(self, other: Self) -> Self {
        let (one, two) = (self.outcome, other.outcome);
        let solution = one.solution.into_iter().chain(two.solution).min_by_key(|route| route.commands.len());
        let bound = one.bound.into_iter().chain(two.bound).min();
        let is_closed = solution.as_ref().map(|route| route.commands.len() as u32) == bound;
        let furthest = self.furthest.or(other.furthest).filter(|_| solution.is_none());
        let outcome = Outcome {
            limit: one.limit.or(two.limit).filter(|_| !is_closed),
            expanded: one.expanded + two.expanded,
            stored: one.stored + two.stored,
            peak_bytes: one.peak_bytes.max(two.peak_bytes),
            ..Outcome::new(solution, bound)
        };
        Self { outcome, dead_end: other.dead_end.and(self.dead_end), furthest }
    }
}
