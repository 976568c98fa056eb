//! What can change the rules in every room of a hold, wherever it is found.
//!
//! A weapon token cannot: the player has the sword again on leaving its room.

use std::collections::HashMap;

use crate::numbers::LAST_FORMAT;
use crate::records::RoomRecord;
use crate::script::Effect;

pub(crate) fn left_out(
    rooms: &[RoomRecord],
    scripts: &HashMap<i64, Effect>,
    format: i64,
) -> Vec<&'static str> {
    let readable = rooms.iter().filter_map(|room| room.contents.as_ref().ok());
    let own_scripts = readable.flat_map(|room| &room.characters).filter_map(|character| character.script);
    let mut found = Vec::new();
    match own_scripts.chain(scripts.values().copied()).max().unwrap_or_default() {
        Effect::None | Effect::Room => {}
        Effect::Unreadable => found.push("scripts in the hold that cannot be read"),
        Effect::Hold => found.push("scripts that can change the player or run in every room"),
    }
    if rooms.iter().any(|room| room.contents.is_err()) {
        found.push("whatever a damaged room of the hold gives the player");
    }
    if format > LAST_FORMAT {
        found.push("whatever is new in a game later than 5.2");
    }
    found
}
