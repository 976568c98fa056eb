//! Picks the best of the bounds.

use tarstuff_proof::blobs::Proof;
use tarstuff_puzzle::Square;

use super::colours::{Bound, by_colour};
use super::{crowds, moats};
use crate::grid::difference;

/// The best of the bounds, and among equals the simplest.
pub(crate) fn bound(blobs: &[Square]) -> Bound {
    let colours = Bound { pokes: by_colour(difference(blobs), [0, 0]), proof: Proof::default() };
    let others = [moats::bound(blobs), crowds::bound(blobs)];
    others.into_iter().fold(colours, |best, next| if next.pokes > best.pokes { next } else { best })
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use tarstuff_search::{Budget, Method};

    use super::*;
    use crate::states::{self, tests::plain_pokes};

    #[test]
    fn each_bound_holds_against_plain_search_and_is_sometimes_exact() {
        let mut rng = Rng::with_seed(6);
        let mut exact = [0; 3];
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
            let (_, report) = states::search(&blobs, Method::AStar, 4, &Budget::unlimited());
            assert_eq!(report.bound, Some(truth as u32), "{blobs:?}");
        }
        assert!(exact.iter().all(|&times| times >= 5), "{exact:?}");
    }
}
