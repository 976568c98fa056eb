//! A way through a room.

use tarstuff_puzzle::Solution;
use tarstuff_puzzle::turns::{Command, Key, Start};

/// Commands, and the start from which they are played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Where the player comes in.
    pub start: Start,
    /// One for each turn. In a room with no potions for doubles and no clones, these are all the commands.
    pub keys: Vec<Key>,
    /// One for each move: the keys, with any placements and switches between them.
    pub commands: Vec<Command>,
}

impl Route {
    /// These commands from this start, whether or not the game would take them.
    pub fn new(start: Start, commands: Vec<Command>) -> Self {
        let key = |command: &Command| if let Command::Press(key) = command { Some(*key) } else { None };
        Self { start, keys: commands.iter().filter_map(key).collect(), commands }
    }

    /// Its commands as a solution, which is written as keys.
    #[doc(hidden)]
    pub fn solution(&self) -> Solution {
        Solution::from_commands(self.commands.iter().copied())
    }
}
