//! An audit's questions.

use std::fmt;

use tarstuff_puzzle::{Solution, Square};

/// Something that a level's solution is meant to rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trick {
    /// One of the swords beyond the first. They are all alike.
    Mimic,
    /// The switcher on this square.
    Switcher(Square),
    /// The bomb on this square.
    Bomb(Square),
    /// A cut that the designer named.
    Lynchpin(Square),
}

/// Whether there is a play that does something.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Is there a solution without this trick?
    Without(Trick),
    /// Is there a solution that cuts none of these squares?
    Avoiding(Vec<Square>),
    /// Can this square be uncovered at all?
    Uncover(Square),
    /// Can these targets be had together: uncovered, or for the goal `reach`, reached?
    Targets(Vec<Square>),
    /// Is there a solution that starts with this cut?
    FirstCut(Square),
    /// Is there a solution that starts with these steps?
    After(Solution),
}

impl Trick {
    /// Where it is.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Mimic => None,
            Self::Switcher(square) | Self::Bomb(square) | Self::Lynchpin(square) => Some(square),
        }
    }
}

impl fmt::Display for Trick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mimic => write!(f, "the last mimic"),
            Self::Switcher(square) => write!(f, "the switcher at {square}"),
            Self::Bomb(square) => write!(f, "the bomb at {square}"),
            Self::Lynchpin(square) => write!(f, "the cut at {square}"),
        }
    }
}

/// Follows "a play".
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |squares: &[Square], between| {
            squares.iter().map(Square::to_string).collect::<Vec<_>>().join(between)
        };
        match self {
            Self::Without(trick) => write!(f, "without {trick}"),
            Self::Avoiding(squares) => write!(f, "not cutting {}", list(squares, " or ")),
            Self::Uncover(square) => write!(f, "uncovering {square}"),
            Self::Targets(targets) => write!(f, "getting {}", list(targets, " and ")),
            Self::FirstCut(square) => write!(f, "cutting {square} first"),
            Self::After(opening) => write!(f, "after step {} of the attempt", opening.steps().len()),
        }
    }
}
