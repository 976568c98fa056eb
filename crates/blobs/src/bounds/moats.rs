//! A moat is an empty band around blobs that cannot die out on their own.
//!
//! Sound because new blobs appear only beside a poke. Pokes must creep in from the two banks until
//! their children can fight, so all but two of the rings from bank to bank hold a poke. Moats that do
//! not touch add up. The idea is that of the moats in lower bounds for Euclidean matching.

use tarstuff_proof::blobs::{MAX_MOATS, Moat, Proof};
use tarstuff_puzzle::Square;

use super::colours::{Bound, round_up};
use crate::grid::{difference, distance, sign};

/// About how many distances are measured in the search for one wide moat.
const EFFORT: usize = 300_000;
/// How far along the sorted blobs the nearest one is looked for.
const LOOK: usize = 500;

pub(super) fn bound(blobs: &[Square]) -> Bound {
    let total = |moats: &Vec<Moat>| moats.iter().map(pokes).sum::<u64>();
    let centres = blobs.iter().step_by(1 + blobs.len().pow(2) / EFFORT);
    let widest = centres.filter_map(|&centre| widest_around(centre, blobs)).max_by_key(pokes);
    let mut proof = Proof::default();
    proof.moats = std::cmp::max_by_key(one_each(blobs), Vec::from_iter(widest), total);
    Bound { pokes: round_up(difference(blobs), total(&proof.moats)), proof }
}

fn pokes(moat: &Moat) -> u64 {
    (moat.outer - moat.inner).saturating_sub(1).into()
}

fn widest_around(centre: Square, blobs: &[Square]) -> Option<Moat> {
    let mut rings: Vec<_> = blobs.iter().map(|&blob| (distance(centre, blob), sign(blob))).collect();
    rings.sort_unstable();
    let mut within = 0;
    let moats = rings.windows(2).filter_map(|pair| {
        within += pair[0].1;
        (within % 5 != 0 && pair[0].0 < pair[1].0).then_some(Moat {
            centre,
            inner: pair[0].0,
            outer: pair[1].0,
        })
    });
    moats.max_by_key(pokes)
}

/// A moat for each blob, less than halfway to the nearest other.
fn one_each(blobs: &[Square]) -> Vec<Moat> {
    let diagonal = |blob: &Square| blob.x + blob.y;
    let mut sorted = blobs.to_vec();
    sorted.sort_by_key(diagonal);
    let nearest = |centre: Square, others: &mut dyn Iterator<Item = &Square>| {
        let mut nearest = u32::MAX;
        for (looked, other) in others.enumerate() {
            // No blob from here on is nearer than this.
            let at_least = diagonal(&centre).abs_diff(diagonal(other));
            if at_least >= nearest || looked == LOOK {
                return nearest.min(at_least);
            }
            nearest = nearest.min(distance(centre, *other));
        }
        nearest
    };
    let moats = sorted.iter().enumerate().map(|(index, &centre)| {
        let before = &mut sorted[..index].iter().rev();
        let after = &mut sorted[index + 1..].iter();
        let nearest = nearest(centre, before).min(nearest(centre, after));
        Moat { centre, inner: 0, outer: nearest.saturating_sub(1) / 2 }
    });
    let mut moats: Vec<Moat> = moats.filter(|moat| pokes(moat) > 0).collect();
    moats.sort_by_key(|moat| std::cmp::Reverse(moat.outer));
    moats.truncate(MAX_MOATS);
    moats
}
