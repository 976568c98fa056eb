//! A puzzle of any kind.

use std::fmt;

use crate::text::serde_as_text;
use crate::turns::TurnPuzzle;
use crate::{BlobPuzzle, Goal, Puzzle, Solution};

/// Whatever one block of `.room` text can hold, and the solver can take.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyPuzzle {
    /// A room in the cut model.
    Cuts(Puzzle),
    /// Blobs to exterminate.
    Blobs(BlobPuzzle),
    /// A room in the turn model.
    Turns(TurnPuzzle),
}

impl AnyPuzzle {
    /// What it is called; may be empty.
    pub fn name(&self) -> &str {
        match self {
            Self::Cuts(puzzle) => puzzle.name(),
            Self::Blobs(puzzle) => puzzle.name(),
            Self::Turns(puzzle) => &puzzle.scene().name,
        }
    }

    /// The same puzzle under another name.
    pub fn named(self, name: &str) -> Self {
        match self {
            Self::Cuts(puzzle) => Self::Cuts(puzzle.named(name)),
            Self::Blobs(puzzle) => Self::Blobs(puzzle.named(name)),
            Self::Turns(puzzle) => Self::Turns(puzzle.named(name)),
        }
    }

    /// What it asks for.
    pub fn goal(&self) -> Goal {
        match self {
            Self::Cuts(puzzle) => puzzle.goal(),
            Self::Blobs(_) => Goal::Clear,
            Self::Turns(puzzle) => puzzle.scene().goal,
        }
    }

    /// The solution that its author intends.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Cuts(puzzle) => puzzle.solution(),
            Self::Blobs(puzzle) => puzzle.solution(),
            Self::Turns(puzzle) => puzzle.scene().solution.as_ref(),
        }
    }

    /// The puzzle, if it is a room in the cut model.
    pub fn as_cuts(&self) -> Option<&Puzzle> {
        if let Self::Cuts(puzzle) = self { Some(puzzle) } else { None }
    }

    /// The puzzle, if it is a room in the turn model.
    pub fn as_turns(&self) -> Option<&TurnPuzzle> {
        if let Self::Turns(puzzle) = self { Some(puzzle) } else { None }
    }
}

impl From<Puzzle> for AnyPuzzle {
    fn from(puzzle: Puzzle) -> Self {
        Self::Cuts(puzzle)
    }
}

impl From<BlobPuzzle> for AnyPuzzle {
    fn from(puzzle: BlobPuzzle) -> Self {
        Self::Blobs(puzzle)
    }
}

impl From<TurnPuzzle> for AnyPuzzle {
    fn from(puzzle: TurnPuzzle) -> Self {
        Self::Turns(puzzle)
    }
}

impl fmt::Display for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cuts(puzzle) => puzzle.fmt(f),
            Self::Blobs(puzzle) => puzzle.fmt(f),
            Self::Turns(puzzle) => puzzle.fmt(f),
        }
    }
}

serde_as_text!(AnyPuzzle);
