//! Crowds: blobs of one colour that outnumber their neighbours.
//!
//! Take the blobs on a crowd's squares less the blobs beside those squares. This *surplus* is 0 at
//! the end. A provoke cannot lower it, since a blob on the crowd's squares takes one beside them
//! along, and a poke on the other colour only raises it. A poke on the crowd's colour lowers it by at
//! most 5, and only from a square that is beside a square beside the crowd: its *area*.
//!
//! Count each poke once for each crowd in whose area it is, by that crowd's weight. The total is at
//! least the weighted needs of the crowds, and at most the pokes times the weight on the busiest square.

use std::collections::{BTreeSet, HashMap};

use tarstuff_puzzle::{Colour, Square};

use super::colours::Colours;
use super::proof::{Crowd, refuse};
use super::rules::around;
use crate::trusted::refusal::Refusal;

/// The blobs in all crowds together. It keeps every sum below 2^53.
const MAX_LISTED: usize = 1_000_000;

pub(super) fn pokes(blobs: &[Square], crowds: &[Crowd]) -> Result<u64, Refusal> {
    let colour =
        crowds.iter().flat_map(|crowd| &crowd.blobs).next().map_or(Colour::Light, |blob| blob.colour());
    let mut loads = HashMap::<Square, u64>::new();
    let mut needs = 0;
    let mut listed = 0;
    for (index, crowd) in crowds.iter().enumerate() {
        let refuse = |cause| refuse("crowd", index, cause);
        listed += crowd.blobs.len();
        if listed > MAX_LISTED {
            return Err(refuse(format!("the crowds list more than {MAX_LISTED} blobs")));
        }
        needs += u64::from(crowd.weight) * surplus(blobs, &crowd.blobs, colour).map_err(refuse)?.div_ceil(5);
        for square in around(&around(&crowd.blobs)) {
            *loads.entry(square).or_default() += u64::from(crowd.weight);
        }
    }
    let busiest = loads.into_values().fold(1, u64::max);
    Ok(Colours::of(blobs).with_other_colour(colour, needs.div_ceil(busiest)))
}

/// By how many a crowd outnumbers its neighbours. The blobs are in reading order.
pub(super) fn surplus(blobs: &[Square], crowd: &[Square], colour: Colour) -> Result<u64, String> {
    let is_blob = |square: &&Square| blobs.binary_search(square).is_ok();
    if let Some(stray) = crowd.iter().find(|square| !is_blob(square) || square.colour() != colour) {
        return Err(format!("{stray} is not a blob on a {colour} square"));
    }
    let members = BTreeSet::from_iter(crowd).len();
    let neighbours = around(crowd).iter().filter(is_blob).count();
    if members <= neighbours {
        return Err("the crowd does not outnumber its neighbours".to_owned());
    }
    Ok((members - neighbours) as u64)
}
