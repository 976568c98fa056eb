//! The yellow doors of game 1.6, which join diagonally, and open squares with closed ones.
//!
//! Later games have only *pieces*: squares that are alike and joined orthogonally. Their importer keeps an
//! old door whole with a link to each of its pieces, and so do we.

use std::collections::HashMap;

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{DoorColour, Ground, Scene};

use crate::HoldError;
use crate::regions::regions;

const MAX_LINKS: usize = 1_000_000;

pub(crate) fn is_yellow_door(ground: Ground) -> bool {
    matches!(ground, Ground::Open(DoorColour::Yellow) | Ground::Closed(DoorColour::Yellow))
}

/// Adds to each link one with the same effect for each other piece of its door.
pub(crate) fn link_every_piece(scene: &mut Scene) -> Result<(), HoldError> {
    let mut squares: Vec<Square> =
        scene.squares().filter(|&square| is_yellow_door(scene[square].ground)).collect();
    // The importer goes column by column.
    squares.sort_by_key(|square| (square.x, square.y));
    let door_of = regions(&squares, |_, _| true);
    let piece_of = regions(&squares, |a, b| (a.x == b.x || a.y == b.y) && scene[a].ground == scene[b].ground);
    let mut pieces: HashMap<Square, Vec<Square>> = HashMap::new();
    for square in squares.iter().filter(|&square| piece_of[square] == *square) {
        pieces.entry(door_of[square]).or_default().push(*square);
    }

    let mut added = 0;
    for trigger in &mut scene.triggers {
        for (effect, square) in trigger.links.clone() {
            let others = pieces[&door_of[&square]].iter().filter(|&&piece| piece != piece_of[&square]);
            added += others.clone().count();
            if added > MAX_LINKS {
                return Err(HoldError::new(format!("its orbs have more than {MAX_LINKS} links")));
            }
            trigger.links.extend(others.map(|&piece| (effect, piece)));
        }
    }
    Ok(())
}
