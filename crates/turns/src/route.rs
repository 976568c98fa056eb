//! A way through a room.

use tarstuff_puzzle::turns::{Key, Start};

use crate::rules::Input;

/// Keys, and the start from which they are played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Where the player comes in.
    pub start: Start,
    /// One for each turn.
    pub keys: Vec<Key>,
}

impl Route {
    pub(crate) fn new(start: Start, inputs: &[Input]) -> Self {
        Self { start, keys: inputs.iter().map(|&Input::Press(key)| key).collect() }
    }
}
