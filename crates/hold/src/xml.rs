//! What a written hold and a written demo have in common.
//!
//! The game refuses attributes that it does not know, or in another order.

use std::io::{self, Write};
use std::time::SystemTime;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use tarstuff_puzzle::Square;

use crate::numbers::{BEETHRO, LAST_FORMAT, orientation};
use crate::{FullRecording, commands};

/// The id of the first record of each sort, as in the game's own files.
pub(crate) const FIRST_ID: usize = 10_001;

/// Where a demo stands in its file.
pub(crate) struct DemoPlace {
    pub(crate) room: usize,
    pub(crate) id: usize,
    /// Its place among the demos that a hold shows, from 1, or else 0.
    pub(crate) shown_as: usize,
}

/// Writes a whole file.
pub(crate) fn write(records: &str, file: impl Write) -> io::Result<()> {
    let mut gzip = GzEncoder::new(file, Compression::default());
    write!(
        gzip,
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\" ?>\r\n<drod Version='{LAST_FORMAT}'>\r\n{records}</drod>\r\n"
    )?;
    gzip.finish()?.flush()
}

/// Any text, as the value of an attribute.
pub(crate) fn text(text: &str) -> String {
    BASE64_STANDARD.encode(Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)))
}

pub(crate) fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_secs())
}

/// The file's one player. The name is encoded already.
pub(crate) fn player(name: &str, created: i64) -> String {
    format!(
        "<Players GID_OriginalNameMessage='{name}' GID_Created='{created}' LastUpdated='0' \
         NameMessage='{name}' ForumName='0' ForumPassword='0' IsLocal='0' PlayerID='{FIRST_ID}'/>\r\n"
    )
}

/// The saved game that has the commands, and the demo that shows it.
pub(crate) fn demo(
    recording: &FullRecording,
    flags: i64,
    description: &str,
    place: &DemoPlace,
) -> io::Result<String> {
    let DemoPlace { room, id, shown_as } = place;
    let description = text(description);
    let now = now();
    let Square { x, y } = recording.start.square;
    let facing = orientation(recording.start.facing);
    let commands = commands::write(&recording.commands);
    let commands = commands.ok_or_else(|| io::Error::other("a command names a square of no room"))?;
    let commands = BASE64_STANDARD.encode(commands);
    let turns = recording.commands.len();
    let last_turn = turns.saturating_sub(1);
    let checksum = recording.checksum(turns);
    Ok(format!(
        "<SavedGames PlayerID='{FIRST_ID}' RoomID='{room}' WorldMap='0' Type='2' CheckpointX='0' CheckpointY='0' \
         IsHidden='1' LastUpdated='{now}' StartRoomX='{x}' StartRoomY='{y}' StartRoomO='{facing}' \
         StartRoomAppearance='{BEETHRO}' StartRoomSwordOff='0' StartRoomWaterTraversal='0' \
         StartRoomWeaponType='0' SavedGameID='{id}' Created='{now}' Commands='{commands}' LevelDeaths='0' \
         LevelKills='0' LevelMoves='{turns}' LevelTime='0' Version='0'/>\r\n\
         <Demos SavedGameID='{id}' IsHidden='0' DescriptionMessage='{description}' ShowSequenceNo='{shown_as}' \
         BeginTurnNo='0' EndTurnNo='{last_turn}' Checksum='{checksum}' Flags='{flags}' DemoID='{id}'/>\r\n"
    ))
}
