//! A crowd is a set of blobs of one colour that outnumber their neighbours.
//!
//! Sound because only a poke of that colour, within two squares of the crowd, can lower the blobs on
//! its squares less the blobs beside them. One poke may serve several crowds, so the crowds get
//! weights, and the pokes are at least the total weight over the most that any square serves. The
//! weights come from multiplicative prices, as in Garg and Könemann's method for packing.

use tarstuff_proof::blobs::{Crowd, Proof};
use tarstuff_puzzle::{Colour, Square};

use super::colours::{Bound, by_colour};
use crate::grid::{Map, beside, difference};
use crate::matching::Matching;

/// Larger crowds share their pokes with too many others to add much.
const MAX_CROWD: usize = 10;
const PASSES: u32 = 120;
/// The squares in the area of a lone blob, and so the price of the cheapest crowd at the start.
const LEAST_AREA: f64 = 9.0;
/// What a square's price is multiplied by each time that it serves.
const INFLATION: f64 = 1.5;

pub(super) fn bound(blobs: &[Square]) -> Bound {
    let matching = Matching::new(blobs);
    let crowds = matching.singles().filter_map(|single| matching.crowd(single, MAX_CROWD));
    let (light, dark): (Vec<_>, Vec<_>) = crowds.partition(|crowd| crowd[0].colour() == Colour::Light);
    let (light_pokes, light) = pack(light);
    let (dark_pokes, dark) = pack(dark);
    // The colour that needs more settles the other.
    let pokes = [[light_pokes, 0], [0, dark_pokes]].map(|pokes| by_colour(difference(blobs), pokes));
    let mut proof = Proof::default();
    proof.crowds = if pokes[0] >= pokes[1] { light } else { dark };
    Bound { pokes: pokes[0].max(pokes[1]), proof }
}

/// The pokes that crowds of one colour need, and their weights.
fn pack(crowds: Vec<Vec<Square>>) -> (u64, Vec<Crowd>) {
    let mut numbers: Map<Square, usize> = Map::default();
    let mut number = |square| {
        let fresh = numbers.len();
        *numbers.entry(square).or_insert(fresh)
    };
    let area = |crowd: &Vec<Square>| {
        let mut area: Vec<usize> =
            crowd.iter().copied().flat_map(beside).flat_map(beside).map(&mut number).collect();
        area.sort_unstable();
        area.dedup();
        area
    };
    let areas: Vec<Vec<usize>> = crowds.iter().map(area).collect();
    let whole = fill(&areas, vec![0; areas.len()], numbers.len());
    let shared = fill(&areas, priced(&areas, numbers.len()), numbers.len());
    let (pokes, weights) = if shared.0 > whole.0 { shared } else { whole };
    let weighted = crowds.into_iter().zip(weights).filter(|&(_, weight)| weight > 0);
    (pokes, weighted.map(|(blobs, weight)| Crowd { blobs, weight }).collect())
}

/// In each pass, the crowds whose squares are still cheap gain weight.
fn priced(areas: &[Vec<usize>], squares: usize) -> Vec<u32> {
    let mut weights = vec![0; areas.len()];
    let mut prices = vec![1.0; squares];
    let mut allowed = LEAST_AREA;
    for _ in 0..PASSES {
        allowed *= INFLATION.sqrt();
        for (area, weight) in areas.iter().zip(&mut weights) {
            if area.iter().map(|&square| prices[square]).sum::<f64>() < allowed {
                *weight += 1;
                area.iter().for_each(|&square| prices[square] *= INFLATION);
            }
        }
    }
    weights
}

/// Raises the weights as far as the busiest square allows. Returns the pokes that they prove.
fn fill(areas: &[Vec<usize>], mut weights: Vec<u32>, squares: usize) -> (u64, Vec<u32>) {
    let mut loads = vec![0; squares];
    for (area, weight) in areas.iter().zip(&weights) {
        area.iter().for_each(|&square| loads[square] += weight);
    }
    let most = loads.iter().copied().fold(1, u32::max);
    for (area, weight) in areas.iter().zip(&mut weights) {
        let room = area.iter().map(|&square| most - loads[square]).min().unwrap_or(0);
        *weight += room;
        area.iter().for_each(|&square| loads[square] += room);
    }
    (weights.iter().copied().map(u64::from).sum::<u64>().div_ceil(most.into()), weights)
}
