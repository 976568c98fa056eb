//! Turns the strongest of a proof's arguments into a bound on moves.

use tarstuff_puzzle::BlobPuzzle;

use super::colours::Colours;
use super::proof::Proof;
use super::{crowds, landmarks, moats, states};
use crate::trusted::refusal::Refusal;

/// Checks that no solution has fewer moves than `bound`, or with `None`, that there is no solution.
pub(crate) fn check(puzzle: &BlobPuzzle, bound: Option<u32>, proof: &Proof) -> Result<(), Refusal> {
    let blobs = puzzle.blobs();
    let colours = Colours::of(puzzle.blobs());
    let pokes = [
        crowds::pokes(blobs, &proof.crowds)?,
        moats::pokes(blobs, &proof.moats)?,
        states::pokes(blobs, &proof.states)?,
        proof.landmarks.as_ref().map_or(Ok(0), |it| landmarks::pokes(blobs, it))?,
    ];
    let pokes = colours.round_up(pokes.into_iter().fold(0, u64::max));
    let moves = (blobs.len() as u64 + 5 * pokes) / 2;
    if !colours.can_die_out() || bound.is_some_and(|bound| u64::from(bound) <= moves) {
        Ok(())
    } else {
        Err(Refusal::Unfinished("proof"))
    }
}
