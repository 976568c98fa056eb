//! One room or one demo of a hold, for someone who picks it from a map.

use tarstuff_hold::{Demo, HoldRoom};
use tarstuff_puzzle::turns::{Exit, Scene};
use tarstuff_puzzle::{Goal, Model, Overrides, Square};

use super::puzzles::{BadInput, Input};
use super::selection::Selection;
use super::{cursor, holds};

/// The room as text with its provenance. In the turn model it is to be won, and if it has no known way in, the
/// text is no puzzle until it is given a start.
pub fn room_as_text(room: HoldRoom, chosen: &Overrides) -> Result<String, BadInput> {
    if chosen.model == Some(Model::Cuts) {
        return Ok(holds::input(room.name(), room, room.puzzle(chosen))?.to_text());
    }
    let mut overrides = chosen.clone();
    overrides.goal = Some(Goal::Win);
    let refusal = match room.turn_puzzle(&overrides) {
        Ok((puzzle, _)) if is_to_be_crossed(puzzle.scene()) => {
            overrides.leave_by = vec![Exit::Other];
            return Ok(holds::input(room.name(), room, room.turn_puzzle(&overrides))?.to_text());
        }
        Ok(made) => return Ok(holds::input(room.name(), room, Ok(made))?.to_text()),
        Err(refusal) => refusal,
    };
    // Any square will do as a stand-in, unless a serpent lies on it.
    let made = (0..8).find_map(|step| {
        overrides.starts = vec![Square::new(step, step)];
        room.turn_puzzle(&overrides).ok()
    });
    Ok(holds::input(room.name(), room, made.ok_or(refusal))?.to_text_without_starts())
}

/// Without monsters, stepping back out would win it.
fn is_to_be_crossed(scene: &Scene) -> bool {
    !scene.monsters.iter().any(|monster| monster.species.is_hostile()) && scene.ways_out().len() > 1
}

/// A demo of this room as the puzzle that `verify` plays.
pub fn demo_as_input(room: HoldRoom, demo: Demo, chosen: &Overrides) -> Result<Input, BadInput> {
    let selection = Selection { overrides: chosen.clone(), wants_demos: true, ..Selection::default() };
    holds::of_demo(room.name(), room, cursor::resolved(room, demo, chosen), &selection)
}
