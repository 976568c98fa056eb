//! A set of arrangements, each with a number of pokes, that is closed under play.
//!
//! A provoke and the poke after it can change places, unless the provoke clears a square beside the
//! poked blob. So any solution can be put in order as *steps*, each a poke with just the provokes that
//! make room for it, and then provokes alone. If a listed arrangement has a crowd, provokes alone do
//! not clear it; if each step from it leads to one that needs at most one poke fewer, its number
//! holds, by induction on the solution's length. Every step is tried, wherever on the grid it leads.

use std::collections::HashMap;

use tarstuff_puzzle::{Colour, Square};

use super::colours::Colours;
use super::crowds::surplus;
use super::proof::{MAX_STATE_BLOBS, MAX_STATES, State, refuse};
use super::rules::{beside, distance};
use crate::trusted::refusal::Refusal;

/// A listed blob's coordinates are no further from 0.
const MAX_COORDINATE: u32 = 1000;

/// The pokes that each listed arrangement needs, by its [`shape`].
struct Listed(HashMap<Vec<Square>, u64>);

pub(super) fn pokes(blobs: &[Square], states: &[State]) -> Result<u64, Refusal> {
    if states.is_empty() {
        return Ok(0);
    }
    if states.len() > MAX_STATES {
        return Err(refuse("state", MAX_STATES, format!("there are more than {MAX_STATES} states")));
    }
    let mut listed = Listed(HashMap::new());
    for (index, state) in states.iter().enumerate() {
        needs_a_poke(state).map_err(|cause| refuse("state", index, cause))?;
        listed.0.insert(shape(&state.blobs), state.pokes.into());
    }
    for (index, state) in states.iter().enumerate() {
        let due = u64::from(state.pokes).saturating_sub(1);
        for &poked in &state.blobs {
            if !every_step(poked, &state.blobs, &|after| listed.pokes(after) >= due) {
                return Err(refuse(
                    "state",
                    index,
                    format!("nothing shows {due} more pokes after poking {poked}"),
                ));
            }
        }
    }
    Ok(if blobs.len() <= MAX_STATE_BLOBS { listed.pokes(blobs) } else { 0 })
}

fn needs_a_poke(State { blobs, crowd, .. }: &State) -> Result<(), String> {
    let is_far = |blob: &Square| blob.x.unsigned_abs().max(blob.y.unsigned_abs()) > MAX_COORDINATE;
    if blobs.len() + 3 > MAX_STATE_BLOBS || crowd.len() > blobs.len() || blobs.iter().any(is_far) {
        Err("it is too large".to_owned())
    } else if !blobs.is_sorted_by(|a, b| a < b) {
        Err("its blobs are not in reading order, once each".to_owned())
    } else if let Some(first) = crowd.first() {
        surplus(blobs, crowd, first.colour()).map(drop)
    } else if at_a_glance(blobs) == 0 {
        Err("nothing shows that it needs a poke".to_owned())
    } else {
        Ok(())
    }
}

/// Whether the test holds after each way of making room for this poke, and poking.
fn every_step(poked: Square, blobs: &[Square], test: &impl Fn(&[Square]) -> bool) -> bool {
    let without =
        |gone: &[Square]| blobs.iter().copied().filter(|blob| !gone.contains(blob)).collect::<Vec<_>>();
    match beside(poked).into_iter().find(|square| blobs.contains(square)) {
        None => test(&[&without(&[poked])[..], &beside(poked)].concat()),
        Some(in_the_way) => beside(in_the_way)
            .into_iter()
            .filter(|other| *other != poked && blobs.contains(other))
            .all(|other| every_step(poked, &without(&[in_the_way, other]), test)),
    }
}

impl Listed {
    fn pokes(&self, blobs: &[Square]) -> u64 {
        let shape = shape(blobs);
        Colours::of(blobs).round_up(self.0.get(&shape).copied().unwrap_or(0)).max(at_a_glance(&shape))
    }
}

/// Of the eight turns and mirrors, each shifted to touch both axes, the first in reading order.
fn shape(blobs: &[Square]) -> Vec<Square> {
    let image = |(turned, sx, sy): (bool, i32, i32)| {
        let turn = |&Square { x, y }: &Square| if turned { (sx * y, sy * x) } else { (sx * x, sy * y) };
        let (left, top) =
            blobs.iter().map(turn).fold((i32::MAX, i32::MAX), |(a, b), (x, y)| (a.min(x), b.min(y)));
        let mut image: Vec<Square> =
            blobs.iter().map(turn).map(|(x, y)| Square::new(x - left, y - top)).collect();
        image.sort_unstable();
        image
    };
    let symmetries =
        [false, true].into_iter().flat_map(|it| [(it, 1, 1), (it, 1, -1), (it, -1, 1), (it, -1, -1)]);
    symmetries.map(image).min().unwrap_or_default()
}

/// The pokes that the other rules show without a witness. Each blob has a moat up to the nearest
/// other. A lone blob is a crowd, and two of those more than four squares apart have separate areas.
fn at_a_glance(blobs: &[Square]) -> u64 {
    let mut pokes = 0;
    let mut apart = Vec::<Square>::new();
    for &blob in blobs {
        let others = blobs.iter().filter(|&&other| other != blob);
        let nearest = others.map(|&other| distance(blob, other)).min().unwrap_or(2);
        pokes = pokes.max(nearest - 1);
        if nearest > 1
            && apart.iter().all(|&other| other.colour() != blob.colour() || distance(blob, other) > 4)
        {
            apart.push(blob);
        }
    }
    let colours = Colours::of(blobs);
    for colour in [Colour::Light, Colour::Dark] {
        let crowds = apart.iter().filter(|blob| blob.colour() == colour).count();
        pokes = pokes.max(colours.with_other_colour(colour, crowds as u64));
    }
    colours.round_up(pokes)
}
