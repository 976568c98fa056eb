//! Where play stands in a room with several entrances, of which the player has not yet had to pick one.

use std::collections::BTreeSet;

use tarstuff_proof::Position;
use tarstuff_puzzle::{Room, Square, Step};

/// The position after these steps, from each region with an entrance at which they are legal.
pub(super) fn after(room: &Room, steps: &[Step]) -> impl Iterator<Item = (Option<Square>, Position)> {
    Position::entrances(room).filter_map(|(start, mut position)| {
        steps.iter().all(|step| position.play(step).is_ok()).then_some((start, position))
    })
}

/// The squares that can be cut after these steps, in reading order.
pub(super) fn cuttable(room: &Room, steps: &[Step]) -> Vec<Square> {
    Vec::from_iter(BTreeSet::from_iter(after(room, steps).flat_map(|(_, position)| position.cuttable())))
}
