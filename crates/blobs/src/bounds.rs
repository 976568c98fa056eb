//! Lower bounds on the pokes that need no search. Each comes with its part of the proof.

mod crowds;
mod moats;

use tarstuff_proof::blobs::Proof;
use tarstuff_puzzle::Square;

use crate::grid::difference;

/// No solution has fewer pokes.
pub(crate) struct Bound {
    pub(crate) pokes: u64,
    pub(crate) proof: Proof,
}

/// The best of the bounds, and among equals the simplest.
pub(crate) fn bound(blobs: &[Square]) -> Bound {
    let colours = Bound { pokes: by_colour(difference(blobs), [0, 0]), proof: Proof::default() };
    let others = [moats::bound(blobs), crowds::bound(blobs)];
    others.into_iter().fold(colours, |best, next| if next.pokes > best.pokes { next } else { best })
}

/// The fewest pokes, given at least so many on light and on dark squares. A poke on a light square
/// lowers the difference by 5 and one on a dark square raises it by 5, so each count fixes the other.
pub(crate) fn by_colour(difference: i64, [light, dark]: [u64; 2]) -> u64 {
    let lead = difference / 5;
    (2 * light as i64 - lead).max(2 * dark as i64 + lead) as u64
}

/// Raises a bound to the next number of pokes that the colours allow.
pub(crate) fn round_up(difference: i64, pokes: u64) -> u64 {
    let least = difference.unsigned_abs() / 5;
    least + pokes.saturating_sub(least).next_multiple_of(2)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use tarstuff_search::Budget;

    use super::*;
    use crate::states::{self, tests::plain_pokes};

    #[test]
    fn each_bound_holds_against_plain_search_and_is_sometimes_exact() {
        let (mut rng, mut exact) = (Rng::with_seed(6), [0; 3]);
        for _ in 0..400 {
            let mut blobs: Vec<_> =
                (0..rng.usize(2..7)).map(|_| Square::new(rng.i32(0..4), rng.i32(0..4))).collect();
            blobs.sort_unstable();
            blobs.dedup();
            if difference(&blobs) % 5 != 0 {
                continue;
            }
            let Some(truth) = plain_pokes(&blobs, 2) else { continue };
            let bounds =
                [moats::bound(&blobs).pokes, crowds::bound(&blobs).pokes, states::estimate(&blobs).into()];
            for (bound, exact) in bounds.into_iter().zip(&mut exact) {
                assert!(bound <= truth, "{bounds:?} against {truth} for {blobs:?}");
                *exact += u32::from(bound == truth && truth == 2);
            }
            let (_, report) = states::search(&blobs, crate::Method::AStar, 4, &Budget::unlimited());
            assert_eq!(report.bound, Some(truth as u32), "{blobs:?}");
        }
        assert!(exact.iter().all(|&times| times >= 5), "{exact:?}");
    }
}
