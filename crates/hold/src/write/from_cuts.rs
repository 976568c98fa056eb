//! A room of the cut model as one of the turn model, which is all that the game has.

use tarstuff_puzzle::turns::{Scene, Start, TurnPuzzle};
use tarstuff_puzzle::{Overrides, Puzzle, Room, Square};

use super::NOTHING_IS_FORBIDDEN;
use crate::HoldError;

pub(super) fn in_turns(puzzle: &Puzzle, warnings: &mut Vec<String>) -> Result<TurnPuzzle, HoldError> {
    let room = puzzle.room();
    let mut scene = Scene::new(room.width(), room.height()).map_err(HoldError::new)?;
    for square in room.squares() {
        scene[square] = room[square].into();
    }
    scene.name = puzzle.name().to_owned();
    scene.goal = puzzle.goal();
    scene.starts = Start::facing_any_way(&starts(room, warnings)?);

    if room.swords > 1 || room.stabs_anywhere {
        warnings.push(
            "the player gets one sword, which reaches only the next square; \
             for more, write mimics under `monsters:`"
                .into(),
        );
    }
    if room.squares().any(|square| room[square].forbidden) {
        warnings.push(NOTHING_IS_FORBIDDEN.into());
    }
    scene.into_puzzle(&Overrides::default()).map_err(HoldError::new)
}

fn starts(room: &Room, warnings: &mut Vec<String>) -> Result<Vec<Square>, HoldError> {
    if !room.starts.is_empty() {
        return Ok(room.starts.clone());
    }
    let is_free = |&square: &Square| room[square].is_walkable() && room[square].item.is_none();
    let free = room.squares().find(is_free).ok_or_else(|| {
        HoldError::new("the game needs a player, and the room has no free floor; add some, with an @ on it")
    })?;
    warnings.push(format!(
        "the room has no player, so the entrance is on the first free floor, at {free}; --start chooses another"
    ));
    Ok(vec![free])
}
