//! Where to place a double. A room has over a thousand squares for one, and few of them do anything.

use fastrand::Rng;

use super::features::{hostile, stays_away};
use super::itinerary::pick;
use super::outlook::Outlook;
use super::roads::Roads;
use crate::rules::{Spot, Turn, opposite};

const TRIES: usize = 40;

/// A square at random: with the sword on or near something that matters, and rather where the player cannot go.
pub(super) fn choose(roads: &Roads, turn: &Turn, outlook: Option<&Outlook>, rng: &mut Rng) -> Option<Spot> {
    let layout = roads.layout;
    let state = &turn.state;
    let mut sights: Vec<Spot> = roads.switches.iter().map(|switch| switch.spots[0]).collect();
    for actor in hostile(state) {
        if stays_away(actor.breed) || rng.u32(..state.counts.hostile) < 4 {
            sights.push(actor.spot);
        }
    }
    if roads.has_red_gates && !layout.trapdoors.is_empty() {
        sights.push(pick(rng, &layout.trapdoors));
    }
    sights.extend([state.player, Spot::new(rng.usize(..layout.len()))]);
    for _ in 0..TRIES {
        let sight = pick(rng, &sights);
        let is_at_hand =
            outlook.is_some_and(|outlook| layout.is_inside(sight) && outlook.walk_beside(sight).is_some());
        if !layout.is_inside(sight) || is_at_hand && rng.u8(..4) > 0 {
            continue;
        }
        let range = pick(rng, &[0, 0, 1, 2, 4]);
        let behind = layout.square(layout.next(sight, opposite(state.facing)));
        let square = behind.offset(rng.i32(-range..=range), rng.i32(-range..=range));
        if let Some(spot) = layout.spot_inside(square).filter(|&spot| turn.can_place(spot)) {
            return Some(spot);
        }
    }
    rng.choice(layout.spots().filter(|&spot| turn.can_place(spot)).collect::<Vec<_>>())
}
