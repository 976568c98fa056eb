//! The step from a room as drawn to a puzzle that makes sense.

use super::limits::{MAX_SWORDS, SetupError};
use super::room::Room;
use crate::text::one_line;
use crate::{Goal, Overrides, Solution, Square};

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

/// A checked [`Setup`]: its tarstuff is stable, its entrances are free, and its goal has what it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(Setup);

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
            for square in self.room.squares() {
                self.room[square].target = false;
            }
            self.add_targets(&overrides.targets)?;
        }
        self.forbid(&overrides.forbid)?;
        self.room.starts.sort_unstable();
        self.room.starts.dedup();
        self.name = one_line(&self.name);
        self.check()?;
        Ok(Puzzle(self))
    }

    pub(crate) fn add_targets(&mut self, targets: &[Square]) -> Result<(), SetupError> {
        for &target in targets {
            if self.room.position(target).is_none() {
                return Err(SetupError::TargetOutside(target));
            }
            self.room[target].target = true;
        }
        Ok(())
    }

    pub(crate) fn forbid(&mut self, squares: &[Square]) -> Result<(), SetupError> {
        for &square in squares {
            if self.room[square].item.is_none() {
                return Err(SetupError::NothingToForbid(square));
            }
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
