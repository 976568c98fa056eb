//! The step from a room as drawn to a puzzle that makes sense.

use crate::text::one_line;
use crate::turns::Direction;
use crate::{Goal, Kind, MAX_SIDE, Room, Solution, Square, Tile};

const MAX_SWORDS: u8 = 4;

/// A puzzle as someone described it, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// What to call it; may be empty.
    pub name: String,
    /// What it asks for.
    pub goal: Goal,
    /// The room.
    pub room: Room,
    /// The solution that its author intends.
    pub solution: Option<Solution>,
}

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
    /// The model that is asked for, by name or by something that only the turn model has.
    pub fn implied_model(&self) -> Option<Model> {
        let needs_turns = self.facing.is_some()
            || self.max_turns.is_some()
            || self.goal.is_some_and(|goal| !Goal::OF_CUTS.contains(&goal));
        self.model.or(needs_turns.then_some(Model::Turns))
    }
}

/// A checked [`Setup`]: its tarstuff is stable, its entrances are free, and its goal has what it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(Setup);

/// Why a [`Setup`] is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum SetupError {
    #[error("the room is {width}x{height}, but each side must be 1 to {MAX_SIDE} squares")]
    Size { width: usize, height: usize },
    #[error("the {1} at {0} is unstable: it is part of no 2x2 block of {1}")]
    Unstable(Square, Kind),
    #[error("the target {0} is outside the room")]
    TargetOutside(Square),
    #[error("the player cannot start at {0}, which is not free floor in the room")]
    BlockedStart(Square),
    #[error("the goal {0} needs a target, and the room has none")]
    NoTargets(Goal),
    #[error("the goal reach needs a player, and the room has no @ and no starts")]
    NoPlayer,
    #[error("there must be 1 to {MAX_SWORDS} swords, not {0}")]
    Swords(u8),
    #[error("the goal {0} is only for the turn model")]
    TurnGoal(Goal),
    #[error("there is no tarstuff, switcher or bomb at {0} to forbid")]
    NothingToForbid(Square),
}

impl Setup {
    /// An unnamed puzzle that asks to clear this room.
    pub fn new(room: Room) -> Self {
        Self { name: String::new(), goal: Goal::default(), room, solution: None }
    }

    /// Applies the overrides and checks the outcome.
    pub fn into_puzzle(mut self, overrides: &Overrides) -> Result<Puzzle, SetupError> {
        self.goal = overrides.goal.unwrap_or(self.goal);
        self.room.swords = overrides.swords.unwrap_or(self.room.swords);
        if !overrides.starts.is_empty() {
            self.room.starts.clone_from(&overrides.starts);
        }
        if !overrides.targets.is_empty() {
            self.room.squares().for_each(|square| self.room[square].target = false);
            self.add_targets(&overrides.targets)?;
        }
        self.forbid(&overrides.forbid)?;
        self.room.starts.sort_unstable();
        self.room.starts.dedup();
        self.name = one_line(&self.name);
        self.check().map(|()| Puzzle(self))
    }

    pub(crate) fn add_targets(&mut self, targets: &[Square]) -> Result<(), SetupError> {
        for &target in targets {
            self.room.position(target).ok_or(SetupError::TargetOutside(target))?;
            self.room[target].target = true;
        }
        Ok(())
    }

    pub(crate) fn forbid(&mut self, squares: &[Square]) -> Result<(), SetupError> {
        for &square in squares {
            let Tile { item, .. } = self.room[square];
            item.ok_or(SetupError::NothingToForbid(square))?;
            self.room[square].forbidden = true;
        }
        Ok(())
    }

    fn check(&self) -> Result<(), SetupError> {
        let room = &self.room;
        if let Some((square, kind)) = room.unstable().find_map(|square| Some((square, room.kind(square)?))) {
            Err(SetupError::Unstable(square, kind))
        } else if let Some(&start) = room.starts.iter().find(|&&start| !room[start].is_walkable()) {
            Err(SetupError::BlockedStart(start))
        } else if !(1..=MAX_SWORDS).contains(&room.swords) {
            Err(SetupError::Swords(room.swords))
        } else if !Goal::OF_CUTS.contains(&self.goal) {
            Err(SetupError::TurnGoal(self.goal))
        } else if self.goal.needs_targets() && room.targets().next().is_none() {
            Err(SetupError::NoTargets(self.goal))
        } else if self.goal == Goal::Reach && room.starts.is_empty() {
            Err(SetupError::NoPlayer)
        } else {
            Ok(())
        }
    }
}

impl Puzzle {
    pub(crate) fn named(self, name: &str) -> Self {
        Self(Setup { name: one_line(name), ..self.0 })
    }

    /// What it is called; may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What it asks for.
    pub fn goal(&self) -> Goal {
        self.0.goal
    }

    /// The room before any cut.
    pub fn room(&self) -> &Room {
        &self.0.room
    }

    /// The solution that its author intends.
    pub fn solution(&self) -> Option<&Solution> {
        self.0.solution.as_ref()
    }

    /// A copy to change and check again.
    pub fn to_setup(&self) -> Setup {
        self.0.clone()
    }
}
