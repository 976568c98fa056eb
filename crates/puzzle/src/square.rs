//! Squares, the corners between them, and their checkerboard colours.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::text::{NotationError, serde_as_text};

/// A square, counted from `0,0` at the top left. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column, growing eastwards.
    pub x: i32,
    /// The row, growing southwards.
    pub y: i32,
}

/// The point between four squares, named after the square to its north-west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Corner(pub Square);

/// A colour of the checkerboard. Square `0,0` and its south-east corner are light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// x + y is even.
    Light,
    /// x + y is odd.
    Dark,
}

impl Square {
    /// The square in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The square `dx` further east and `dy` further south.
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.wrapping_add(dx), self.y.wrapping_add(dy))
    }

    /// The eight squares around this one, in reading order.
    pub fn neighbours(self) -> [Square; 8] {
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
            .map(|(dx, dy)| self.offset(dx, dy))
    }

    /// Its corners, clockwise: NW, NE, SE, SW.
    pub fn corners(self) -> [Corner; 4] {
        [(-1, -1), (0, -1), (0, 0), (-1, 0)].map(|(dx, dy)| Corner(self.offset(dx, dy)))
    }

    /// Its checkerboard colour.
    pub const fn colour(self) -> Colour {
        if (self.x ^ self.y) & 1 == 0 { Colour::Light } else { Colour::Dark }
    }
}

impl Corner {
    /// The squares that meet here, clockwise: NW, NE, SE, SW.
    pub fn squares(self) -> [Square; 4] {
        [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dy)| self.0.offset(dx, dy))
    }

    /// Its checkerboard colour.
    pub const fn colour(self) -> Colour {
        self.0.colour()
    }
}

impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Colour::Light { "light" } else { "dark" })
    }
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let bare = text.trim();
        let bare = bare.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(bare);
        bare.split_once(',')
            .and_then(|(x, y)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
            .ok_or_else(|| NotationError::new(text, "a square such as 3,4"))
    }
}

serde_as_text!(Square);
