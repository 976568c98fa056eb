//! Directions, and the keys that a player presses.

use std::fmt;
use std::str::FromStr;

use crate::Square;
use crate::text::{NotationError, serde_as_text};

/// A way to step or face. North is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the points of the compass")]
pub enum Direction {
    #[default]
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

/// One of the four orthogonal directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the points of the compass")]
pub enum Side {
    N,
    E,
    S,
    W,
}

/// What the player does in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A step, written as on a numeric keypad: `8` is north.
    Move(Direction),
    /// `w`
    Clockwise,
    /// `q`
    Anticlockwise,
    /// `5`
    Wait,
}

impl Direction {
    /// Every direction, clockwise from north.
    pub const ALL: [Self; 8] = [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// How far one step goes east and south.
    pub const fn step(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// The direction so many eighths of a turn further clockwise.
    pub const fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths) % 8]
    }
}

impl Side {
    /// Every side, clockwise from north.
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    /// The same, as one of the eight.
    pub const fn direction(self) -> Direction {
        Direction::ALL[2 * self as usize]
    }

    /// The square on this side of another.
    #[doc(hidden)]
    pub const fn of(self, square: Square) -> Square {
        let (dx, dy) = self.direction().step();
        square.offset(dx, dy)
    }
}

impl Key {
    /// Every key.
    pub const ALL: [Self; 11] = {
        use Direction::{E, N, NE, NW, S, SE, SW, W};
        use Key::{Anticlockwise, Clockwise, Move, Wait};
        [
            Move(N),
            Move(E),
            Move(S),
            Move(W),
            Move(NE),
            Move(SE),
            Move(SW),
            Move(NW),
            Clockwise,
            Anticlockwise,
            Wait,
        ]
    };

    /// The character that stands for it in a solution.
    pub const fn symbol(self) -> char {
        match self {
            Self::Move(direction) => ['8', '9', '6', '3', '2', '1', '4', '7'][direction as usize],
            Self::Clockwise => 'w',
            Self::Anticlockwise => 'q',
            Self::Wait => '5',
        }
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.symbol() == symbol.to_ascii_lowercase())
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl FromStr for Direction {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let found =
            Self::ALL.into_iter().find(|direction| direction.to_string().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| NotationError::new(text, "a direction: N, NE, E, SE, S, SW, W or NW"))
    }
}

impl FromStr for Side {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let found = Self::ALL.into_iter().find(|side| text.parse() == Ok(side.direction()));
        found.ok_or_else(|| NotationError::new(text, "N, E, S or W"))
    }
}

serde_as_text!(Direction);
