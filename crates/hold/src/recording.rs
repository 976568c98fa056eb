//! A play, as far as a demo records it.

use tarstuff_puzzle::turns::{Command, Key, Start};

use crate::numbers::orientation;

/// Keys, and how they end.
#[derive(Clone, Copy, Debug)]
pub struct Recording<'a> {
    /// Where the player comes in.
    pub start: Start,
    /// One for each turn.
    pub keys: &'a [Key],
    /// The player's last square in the room, and facing.
    pub end: Start,
    /// The hostile monsters alive at the end.
    pub hostile: u32,
    /// Whether the last key leaves the room.
    pub has_left: bool,
}

/// Keys, placements and switches, and how they end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FullRecording {
    /// Where the player comes in.
    pub start: Start,
    /// One for each move.
    pub commands: Vec<Command>,
    /// The player's last square in the room, and facing.
    pub end: Start,
    /// The hostile monsters alive at the end.
    pub hostile: u32,
}

impl FullRecording {
    /// The commands lead from `start` to `end`, and leave so many hostile monsters alive.
    pub fn new(start: Start, commands: Vec<Command>, end: Start, hostile: u32) -> Self {
        Self { start, commands, end, hostile }
    }

    /// The game's sum over the state after so many commands, for a player who has seen no other room.
    pub(crate) fn checksum(&self, commands: usize) -> u32 {
        let term = |factor: i64, shift: u32| u32::from(factor as u8) << shift;
        term(self.end.square.x.into(), 0)
            + term(self.end.square.y.into(), 4)
            + term(orientation(self.end.facing), 8)
            + term(self.hostile.into(), 16)
            + term(commands as i64, 20)
    }
}

impl From<Recording<'_>> for FullRecording {
    fn from(recording: Recording) -> Self {
        let commands = recording.keys.iter().copied().map(Command::Press).collect();
        Self::new(recording.start, commands, recording.end, recording.hostile)
    }
}
