//! Where play stands in a room with several entrances, of which the player has not yet had to pick one.

use std::collections::BTreeSet;

use tarstuff_proof::Position;
use tarstuff_puzzle::{Room, Square, Step};

/// The position after these steps, from each region with an entrance at which they are legal.
pub(super) fn after(room: &Room, steps: &[Step]) -> impl Iterator<Item = (Option<Square>, Position)> {
    let mut untried: Vec<Option<Square>> = room.starts.iter().rev().copied().map(Some).collect();
    if untried.is_empty() {
        untried.push(None);
    }
    let entered = std::iter::from_fn(move || {
        let start = untried.pop()?;
        let position = Position::new(room, start);
        untried.retain(|other| other.is_some_and(|other| !position.can_walk_to(other)));
        Some((start, position))
    });
    entered.filter_map(|(start, mut position)| {
        steps.iter().all(|step| position.play(step).is_ok()).then_some((start, position))
    })
}

/// The squares that can be cut after these steps, in reading order.
pub(super) fn cuttable(room: &Room, steps: &[Step]) -> Vec<Square> {
    Vec::from_iter(BTreeSet::from_iter(after(room, steps).flat_map(|(_, position)| position.cuttable())))
}
