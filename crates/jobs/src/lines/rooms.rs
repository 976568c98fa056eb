//! A hold's rooms that have tarstuff.

use serde::Serialize;
use tarstuff_hold::Hold;

use crate::input::{BadInput, counts, tarstuff_rooms};

#[derive(Serialize)]
pub struct RoomLine {
    pub level: String,
    pub room: String,
    pub tar: usize,
    pub mud: usize,
    pub gel: usize,
    pub source: String,
}

pub fn room_lines(label: &str, hold: &Hold) -> impl Iterator<Item = Result<RoomLine, BadInput>> {
    tarstuff_rooms(label, hold).map(|(source, room)| match counts(room) {
        Ok([tar, mud, gel]) => {
            Ok(RoomLine { level: room.level().to_owned(), room: room.position(), tar, mud, gel, source })
        }
        Err(cause) => Err(BadInput { name: room.name(), ..BadInput::new(&source, cause) }),
    })
}
