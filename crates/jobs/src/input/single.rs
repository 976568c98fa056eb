//! One room or one demo of a hold, for someone who picks it from a map.

use tarstuff_hold::{Demo, HoldRoom};
use tarstuff_puzzle::turns::{Exit, Scene};
use tarstuff_puzzle::{AnyPuzzle, Goal, Model, Overrides, Solution, Square};
use tarstuff_turns::replay_commands;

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
    !scene.has_hostile_monsters() && scene.ways_out().len() > 1
}

/// A demo of this room as the puzzle that `verify` plays.
pub fn demo_as_input(room: HoldRoom, demo: Demo, chosen: &Overrides) -> Result<Input, BadInput> {
    let selection = Selection { overrides: chosen.clone(), wants_demos: true, ..Selection::default() };
    let input = holds::of_demo(room.name(), room, cursor::resolved(room, demo, chosen), &selection)?;
    Ok(Input { puzzle: held_to_its_way_out(input.puzzle), ..input })
}

/// Without monsters, a demo is only beaten by keys that leave as it does.
pub fn held_to_its_way_out(demo: AnyPuzzle) -> AnyPuzzle {
    let Some(puzzle) = demo.as_turns().filter(|puzzle| is_to_be_crossed(puzzle.scene())) else { return demo };
    let keys = demo.solution().and_then(Solution::commands).unwrap_or_default();
    let play = replay_commands(puzzle, &keys);
    if !play.is_victory() {
        return demo;
    }
    let mut overrides = Overrides::default();
    overrides.leave_by = vec![Exit::At(play.player().square)];
    puzzle.scene().clone().into_puzzle(&overrides).map_or(demo, AnyPuzzle::from)
}
