//! A hold's room as it is in the game, above its answer in the cut model.

use tarstuff_jobs::input::Input;
use tarstuff_jobs::words;

use super::text::wrap;
use super::turns::in_game;

pub(crate) fn game_room(input: &Input) -> String {
    let Some(room) = &input.game_room else { return String::new() };
    let picture = room.puzzle.as_turns().map(in_game).unwrap_or_default();
    let note = words::not_drawn(&room.omitted).as_deref().map(wrap).unwrap_or_default();
    format!("{picture}{note}\n")
}
