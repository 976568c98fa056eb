//! Choices that replace a puzzle's own, in any model.

use crate::turns::{Direction, Exit};
use crate::{Goal, Square};

/// Choices that replace a puzzle's own. `None` and empty lists replace nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Overrides {
    /// The goal.
    pub goal: Option<Goal>,
    /// The targets.
    pub targets: Vec<Square>,
    /// The entrances.
    pub starts: Vec<Square>,
    /// The number of swords.
    pub swords: Option<u8>,
    /// Squares to forbid, besides the puzzle's own.
    pub forbid: Vec<Square>,
    /// The model.
    pub model: Option<Model>,
    /// In the turn model, the way that the player faces at the start.
    pub facing: Option<Direction>,
    /// In the turn model, the most turns.
    pub max_turns: Option<u32>,
    /// Whether a hold's room is played without the elements that the turn model lacks, and not refused.
    pub omit_unknown: bool,
    /// In the turn model, whether a hold's master and hold-complete walls are open.
    pub mastered: bool,
    /// In the turn model, whether a hold's room is in a complete level, so that its blue gates have toggled.
    pub level_complete: bool,
    /// In the turn model, the ways out that count. They call for the goal `win`.
    pub leave_by: Vec<Exit>,
    /// For a typed room of the turn model that cannot be read in the chosen one: it is read with these instead.
    #[doc(hidden)]
    pub fallback: Option<Box<Overrides>>,
}

/// What a step in a room is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// One cut. The player walks freely between cuts.
    Cuts,
    /// One key press, as in the game.
    Turns,
}

impl Overrides {
    /// The goal that is asked for, by name or by a way out.
    #[doc(hidden)]
    pub fn implied_goal(&self) -> Option<Goal> {
        self.goal.or((!self.leave_by.is_empty()).then_some(Goal::Win))
    }

    /// The model that is asked for, by name or by something that only the turn model has.
    pub fn implied_model(&self) -> Option<Model> {
        let needs_turns = self.facing.is_some()
            || self.max_turns.is_some()
            || self.implied_goal().is_some_and(|goal| !Goal::OF_CUTS.contains(&goal));
        self.model.or(needs_turns.then_some(Model::Turns))
    }
}
