//! The least that the rest of a solution can cost.
//!
//! The player takes one step a turn, and never crosses a wall or a pit. Without bombs, a sword strikes one
//! square a turn: it kills one monster, and makes one cut. A cut frees at most nine squares, and all but
//! one of those hatch or vanish. Mothers only add to all of this.

use tarstuff_puzzle::Goal;
use tarstuff_puzzle::turns::Ground;
use tarstuff_search::Cost;

use super::field::{UNREACHABLE, distances};
use crate::aim::Aim;
use crate::rules::{Ending, Stage, State};

pub(super) struct Estimator {
    /// The steps to a destination, if every door were open and all tarstuff gone.
    steps: Vec<u16>,
}

impl Estimator {
    pub(super) fn new(stage: &Stage, aim: &Aim) -> Self {
        let toll = |spot: usize| {
            (!matches!(stage.cells[spot].ground, Ground::Wall | Ground::Pit | Ground::Water)).then_some(1)
        };
        Self { steps: distances(stage, &aim.destinations, toll) }
    }

    /// `None` if the goal cannot be met from here.
    pub(super) fn estimate(&self, stage: &Stage, aim: &Aim, state: &State) -> Option<Cost> {
        if state.ending.is_some() {
            return aim.finish(state).filter(|_| state.ending == Some(Ending::Left));
        }
        let walk = match self.steps[state.player] {
            _ if !matches!(aim.goal, Goal::Reach | Goal::Win) => 0,
            UNREACHABLE => return None,
            steps => steps.into(),
        };
        let swords = 1 + state.actors.len() as u32 - state.hostile;
        let cuts = if aim.goal == Goal::Clear { state.tarstuff.div_ceil(9) } else { 0 };
        let strikes =
            if stage.has_fire || !aim.must_kill { 0 } else { state.hostile.max(cuts).div_ceil(swords) };
        let turns = strikes.max(walk);
        aim.max_turns.is_none_or(|most| state.turn + turns <= most).then_some(aim.per_turn() * turns)
    }
}
