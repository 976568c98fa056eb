//! The moves of the turn model, and their notation.

use std::fmt;

use super::keys::Key;
use crate::Square;

/// One move, as the game counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Take a turn.
    Press(Key),
    /// `[x,y]`: place the double of the potion that was just drunk.
    Place(Square),
    /// `{x,y}`: switch to the clone on this square.
    SwitchTo(Square),
}

impl Command {
    /// Reads commands that follow each other with nothing but spaces between.
    pub(crate) fn read_all(text: &str) -> Option<Vec<Self>> {
        let mut commands = Vec::new();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (command, after) = Self::read_first(rest)?;
            commands.push(command);
            rest = after.trim_start();
        }
        Some(commands)
    }

    fn read_first(text: &str) -> Option<(Self, &str)> {
        let mut symbols = text.chars();
        let first = symbols.next()?;
        let square_before = |bracket| {
            let (square, rest) = symbols.as_str().split_once(bracket)?;
            Some((square.parse().ok()?, rest))
        };
        match first {
            '[' => square_before(']').map(|(square, rest)| (Self::Place(square), rest)),
            '{' => square_before('}').map(|(square, rest)| (Self::SwitchTo(square), rest)),
            key => Some((Self::Press(Key::from_symbol(key)?), symbols.as_str())),
        }
    }
}

impl From<Key> for Command {
    fn from(key: Key) -> Self {
        Self::Press(key)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Press(key) => write!(f, "{}", key.symbol()),
            Self::Place(square) => write!(f, "[{square}]"),
            Self::SwitchTo(square) => write!(f, "{{{square}}}"),
        }
    }
}
