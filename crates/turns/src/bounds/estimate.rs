//! The least that the rest of a solution can cost.
//!
//! Walking and striking happen in the same moves, so it is the larger of the two bounds and not their sum.

use tarstuff_puzzle::Goal;
use tarstuff_search::Cost;

use super::strikes::StrikeBound;
use super::walk::WalkBound;
use crate::cost::CostModel;
use crate::rules::{Layout, State};

pub(crate) struct Estimator {
    walk: Option<WalkBound>,
    strikes: Option<StrikeBound>,
}

impl Estimator {
    pub(crate) fn new(layout: &Layout, costs: &CostModel) -> Self {
        let must_walk = matches!(costs.goal, Goal::Reach | Goal::Win);
        Self {
            walk: must_walk.then(|| WalkBound::new(layout, &costs.destinations)).flatten(),
            strikes: StrikeBound::new(layout, costs.goal == Goal::Clear).filter(|_| costs.must_kill),
        }
    }

    /// `None` if the goal cannot be met from here.
    pub(crate) fn estimate(&self, costs: &CostModel, state: &State) -> Option<Cost> {
        if state.ending.is_some() {
            return costs.finish(state);
        }
        let walk = self.walk.as_ref().map_or(Some(0), |walk| walk.moves(state))?;
        let strikes = self.strikes.as_ref().map_or(0, |strikes| strikes.moves(state));
        let moves = walk.max(strikes);
        let is_in_time = costs.max_moves.is_none_or(|most| state.moves + moves <= most);
        is_in_time.then_some(costs.per_move() * moves)
    }
}
