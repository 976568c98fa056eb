//! Roughly the moves that are left from a state, by its outlook. The archive ranks its states by that.

use tarstuff_puzzle::Goal;

use super::features::{hostile, load};
use super::ingress::UNCUTTABLE;
use super::outlook::{BY_OTHER_MEANS, Outlook};
use crate::rules::{Actor, Breed, Double, Gate, State};

/// Each round of opening doors, and a room that still breeds.
const ROUND: u32 = 20;
const BREEDING: u32 = 200;
/// Where nothing breeds a kill is for good, and each of the last few is worth this much more.
const LASTING_KILL: u32 = 7;
const LAST_FEW: u32 = 25;
/// Each monster behind a door, and half as much for one that stands in a doorway.
const SHUT_IN: u32 = 10;
/// Each monster that the player cannot get to: if there is some way for it to die or to come, and if not.
const OUT_OF_REACH: u32 = 12;
const STRANDED: u32 = 150;
/// Tarstuff that cannot be cut lies across the way out. That is worse than a mother who lives on.
const SEALED: u32 = 400;
/// A monster is stranded, or a red gate is in the way and a trapdoor out of reach.
const HOPELESS: u32 = 1500;
/// Each square of tarstuff that must go or baby that is missed, and each target that is covered.
const SQUARE: u32 = 5;
const TARGET: u32 = 30;

/// `None` if the goal looks out of reach for good. The outlook must be of this state.
pub(super) fn rate(outlook: &Outlook, state: &State) -> Option<u32> {
    let roads = outlook.roads;
    let way_out = outlook.arrival().map(|(_, moves)| moves);
    if way_out.is_none() && !roads.arrivals.is_empty() && !roads.layout.inventory.can_have(Double::Clone) {
        return None;
    }
    let (monsters, way) = if roads.problem.costs.must_kill && state.counts.hostile > 0 {
        monsters(outlook, state)?
    } else {
        (0, way_out.unwrap_or(0))
    };
    let mut rating = ROUND * u32::from(outlook.round) + tarstuff(outlook, state) + monsters;
    rating += roads.bridges_burnt(state).min(LAST_FEW);
    if way_out.is_some_and(|moves| moves >= UNCUTTABLE) && state.counts.tarstuff > 0 {
        rating += SEALED;
    }
    if outlook.gates.contains(&Gate::Red) {
        // The way to what lies behind a red gate hardly matters until that opens.
        Some(rating + trapdoors(outlook, state) + u32::from(way) / 4)
    } else {
        Some(rating + u32::from(way))
    }
}

/// What the monsters are worth, and the way to the nearest breeder or else to the furthest monster.
fn monsters(outlook: &Outlook, state: &State) -> Option<(u32, u16)> {
    let mut rating = ROUND + load(state);
    let mut nearest_breeder: Option<u16> = None;
    let mut furthest = 0;
    let mut is_hopeless = false;
    for &actor in hostile(state) {
        let is_in_doorway = outlook.roads.layout.sites[actor.spot].terrain.is_door();
        let (penalty, way) = match outlook.beside(actor.spot) {
            Some((0, moves)) => (0, moves),
            Some((_, moves)) if is_in_doorway => (SHUT_IN / 2, moves),
            Some((_, moves)) => (SHUT_IN, moves),
            None => (stray(outlook, state, actor)?, BY_OTHER_MEANS),
        };
        rating += penalty;
        is_hopeless |= penalty == STRANDED;
        furthest = furthest.max(way);
        if actor.breed.multiplies() {
            nearest_breeder = Some(nearest_breeder.map_or(way, |nearest| nearest.min(way)));
        }
    }
    if is_hopeless {
        rating += HOPELESS;
    }
    Some(match nearest_breeder {
        Some(way) => (rating + BREEDING, way),
        None => (rating + LASTING_KILL * state.counts.hostile.min(LAST_FEW), furthest),
    })
}

/// A monster that the player cannot get to. `None` if it will never die.
fn stray(outlook: &Outlook, state: &State, stray: Actor) -> Option<u32> {
    let is_rooted = stray.breed.is_rooted();
    let escape = match stray.breed {
        Breed::Seep => Some(outlook.roads.layout.distance(stray.spot, state.player) as u16 / 2),
        Breed::Serpent => Some(0),
        _ => outlook.escape(stray).filter(|_| !is_rooted),
    };
    match escape.into_iter().chain(outlook.by_other_means(state, stray.spot)).min() {
        Some(moves) => Some((OUT_OF_REACH + 2 * u32::from(moves)).min(STRANDED - 1)),
        None => (!is_rooted).then_some(STRANDED),
    }
}

fn tarstuff(outlook: &Outlook, state: &State) -> u32 {
    let costs = &outlook.roads.problem.costs;
    match costs.goal {
        Goal::Uncover | Goal::MostTargets => TARGET * costs.covered(state),
        Goal::MostBabies => SQUARE * costs.babies_missed(state),
        Goal::Clear | Goal::LeastLeft => SQUARE * state.counts.tarstuff,
        _ if outlook.gates.contains(&Gate::Black) => SQUARE * state.counts.tarstuff,
        _ => 0,
    }
}

/// The fewer a room has, the further apart they tend to be.
fn trapdoors(outlook: &Outlook, state: &State) -> u32 {
    let layout = outlook.roads.layout;
    let each = (600 / layout.trapdoors.len() as u32).clamp(4, 80);
    let standing = layout.trapdoors.iter().filter(|&&spot| state.terrain(layout, spot).is_trapdoor());
    let ways = standing.map(|&spot| u32::from(outlook.way(spot).unwrap_or(BY_OTHER_MEANS)));
    let nearest = ways.clone().min().unwrap_or(0);
    let furthest = ways.max().unwrap_or(0);
    let penalty = if outlook.can_drop_all(state) { 0 } else { HOPELESS };
    each * state.counts.trapdoors + nearest.midpoint(furthest) + penalty
}
