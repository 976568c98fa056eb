//! A hold's rooms, and how much tarstuff each has.

use serde::Serialize;
use tarstuff_hold::Hold;

use crate::input::{BadInput, counts, listed_rooms};

#[derive(Serialize)]
pub struct RoomLine {
    pub level: String,
    pub room: String,
    pub tar: usize,
    pub mud: usize,
    pub gel: usize,
    pub source: String,
    /// The monsters that must die.
    pub hostile: usize,
    /// Whether the level is complete only once the room is conquered.
    pub required: bool,
}

pub fn room_lines(
    label: &str,
    hold: &Hold,
    wants_all: bool,
) -> impl Iterator<Item = Result<RoomLine, BadInput>> {
    listed_rooms(label, hold, wants_all).map(|(source, room)| match counts(room) {
        Ok([tar, mud, gel]) => Ok(RoomLine {
            level: room.level().to_owned(),
            room: room.position(),
            tar,
            mud,
            gel,
            source,
            hostile: room.hostile().unwrap_or(0),
            required: room.is_required(),
        }),
        Err(cause) => Err(BadInput { name: room.name(), ..BadInput::new(&source, cause) }),
    })
}
