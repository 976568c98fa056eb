//! How the game tells which room a demo is of, and writing a demo that it imports.

use std::io::{self, Write};
use std::time::SystemTime;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use tarstuff_puzzle::Square;

use crate::commands;
use crate::numbers::{BEETHRO, VICTORY_FLAG, orientation};
use crate::recording::{FullRecording, Recording};

/// A room of an installed hold, as the game knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomAddress {
    pub(crate) author_name: Vec<u8>,
    pub(crate) author_created: i64,
    pub(crate) created: i64,
    pub(crate) updated: i64,
    pub(crate) level_index: i64,
    pub(crate) x: i64,
    /// Its hundreds repeat the level's id, which differs from file to file.
    pub(crate) y: i64,
}

impl RoomAddress {
    /// Its level and its place there.
    pub(crate) fn in_hold(&self) -> (i64, i64, i64) {
        (self.level_index, self.x, self.y.rem_euclid(100))
    }

    pub(crate) fn is_same_room(&self, other: &Self) -> bool {
        let identity = |it: &Self| (it.author_created, it.created, it.in_hold());
        identity(self) == identity(other) && self.author_name == other.author_name
    }

    /// Writes a `.demo` file, as a victory if the player leaves with no hostile monster alive.
    pub fn write_demo(&self, recording: Recording, file: impl Write) -> io::Result<()> {
        self.write_judged_demo(recording, recording.has_left && recording.hostile == 0, file)
    }

    /// The same, for a caller who knows whether it is a victory: a room that had no hostile monster on
    /// entry is won by leaving, even with babies behind.
    pub fn write_judged_demo(
        &self,
        recording: Recording,
        is_victory: bool,
        file: impl Write,
    ) -> io::Result<()> {
        self.write_full_demo(&recording.into(), is_victory, file)
    }

    /// The same with placements and switches.
    pub fn write_full_demo(
        &self,
        recording: &FullRecording,
        is_victory: bool,
        file: impl Write,
    ) -> io::Result<()> {
        let Self { author_created, created, updated, level_index, x, .. } = self;
        let name = BASE64_STANDARD.encode(&self.author_name);
        let y = 100 * 10_001 + self.y.rem_euclid(100);
        let description: Vec<u8> = "Found by tarstuff".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let description = BASE64_STANDARD.encode(description);
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_secs());
        let Square { x: start_x, y: start_y } = recording.start.square;
        let facing = orientation(recording.start.facing);
        let commands = commands::write(&recording.commands);
        let commands = commands.ok_or_else(|| io::Error::other("a command names a square of no room"))?;
        let commands = BASE64_STANDARD.encode(commands);
        let turns = recording.commands.len();
        let last_turn = turns.saturating_sub(1);
        let checksum = recording.checksum(turns);
        let flags = if is_victory { VICTORY_FLAG } else { 0 };
        // The game refuses attributes that it does not know, or in another order.
        let mut gzip = GzEncoder::new(file, Compression::default());
        write!(
            gzip,
            "<?xml version=\"1.0\" encoding=\"ISO-8859-1\" ?>\r\n<drod Version='509'>\r\n\
             <Players GID_OriginalNameMessage='{name}' GID_Created='{author_created}' LastUpdated='0' \
             NameMessage='{name}' ForumName='0' ForumPassword='0' IsLocal='0' PlayerID='10001'/>\r\n\
             <Holds GID_Created='{created}' GID_PlayerID='10001' LastUpdated='{updated}' Status='0' HoldID='10001'/>\r\n\
             <Levels HoldID='10001' GID_LevelIndex='{level_index}' LevelID='10001'/>\r\n\
             <Rooms LevelID='10001' RoomX='{x}' RoomY='{y}' RoomID='10001'/>\r\n\
             <SavedGames PlayerID='10001' RoomID='10001' WorldMap='0' Type='2' CheckpointX='0' CheckpointY='0' \
             IsHidden='1' LastUpdated='{now}' StartRoomX='{start_x}' StartRoomY='{start_y}' StartRoomO='{facing}' \
             StartRoomAppearance='{BEETHRO}' StartRoomSwordOff='0' StartRoomWaterTraversal='0' \
             StartRoomWeaponType='0' SavedGameID='10001' Created='{now}' Commands='{commands}' LevelDeaths='0' \
             LevelKills='0' LevelMoves='{turns}' LevelTime='0' Version='0'/>\r\n\
             <Demos SavedGameID='10001' IsHidden='0' DescriptionMessage='{description}' ShowSequenceNo='0' \
             BeginTurnNo='0' EndTurnNo='{last_turn}' Checksum='{checksum}' Flags='{flags}' DemoID='10001'/>\r\n</drod>\r\n"
        )?;
        gzip.finish()?.flush()
    }
}
