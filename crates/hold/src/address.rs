//! How the game tells which room a demo is of, and writing a demo that it imports.

use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::numbers::VICTORY_FLAG;
use crate::recording::{FullRecording, Recording};
use crate::xml::{self, DemoPlace, FIRST_ID};

/// A room of an installed hold, as the game knows it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
        let is_victory = recording.has_left && recording.hostile == 0;
        self.write_full_demo(&recording.into(), is_victory, file)
    }

    /// The same with placements and switches, for a caller who knows whether it is a victory: a room that
    /// had no hostile monster on entry is won by leaving, even with babies behind.
    pub fn write_full_demo(
        &self,
        recording: &FullRecording,
        is_victory: bool,
        file: impl Write,
    ) -> io::Result<()> {
        let Self { author_created, created, updated, level_index, x, .. } = self;
        let author = xml::player(&BASE64_STANDARD.encode(&self.author_name), *author_created);
        let y = 100 * FIRST_ID as i64 + self.y.rem_euclid(100);
        let flags = if is_victory { VICTORY_FLAG } else { 0 };
        let place = DemoPlace { room: FIRST_ID, id: FIRST_ID, shown_as: 0 };
        let demo = xml::demo(recording, flags, "Found by tarstuff", &place)?;
        // The game refuses attributes that it does not know, or in another order.
        let records = format!(
            "{author}<Holds GID_Created='{created}' GID_PlayerID='{FIRST_ID}' LastUpdated='{updated}' Status='0' \
             HoldID='{FIRST_ID}'/>\r\n\
             <Levels HoldID='{FIRST_ID}' GID_LevelIndex='{level_index}' LevelID='{FIRST_ID}'/>\r\n\
             <Rooms LevelID='{FIRST_ID}' RoomX='{x}' RoomY='{y}' RoomID='{FIRST_ID}'/>\r\n{demo}"
        );
        xml::write(&records, file)
    }
}
