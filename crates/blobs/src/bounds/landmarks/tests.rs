//! Sets the bound against searches that know nothing of it, and against the checker.

use std::sync::Arc;
use std::time::Duration;

use tarstuff_proof::Certificate;
use tarstuff_puzzle::{BlobPuzzle, Claim, Goal};
use tarstuff_search::Method;

use super::*;
use crate::bounds;
use crate::states::{self, tests::plain_pokes};

/// Up to so many blobs that can die out.
fn scattered(rng: &mut Rng, count: usize, side: i32) -> Vec<Square> {
    loop {
        let mut blobs: Vec<_> = (0..count).map(|_| Square::new(rng.i32(0..side), rng.i32(0..side))).collect();
        blobs.sort_unstable();
        blobs.dedup();
        if difference(&blobs) % 5 == 0 {
            return blobs;
        }
    }
}

/// The bound, once the checker is seen to make just as much of its proof.
fn checked(blobs: &[Square], budget: &Budget) -> Option<u64> {
    let Bound { pokes, proof } = bound(blobs, u64::MAX, budget)?;
    let moves = (blobs.len() as u32 + 5 * pokes as u32) / 2;
    let proves = |moves| {
        let puzzle = BlobPuzzle::new(blobs.iter().copied()).unwrap();
        Certificate::new(puzzle, Claim::new(Goal::Clear, None, Some(moves), None), proof.clone()).check()
    };
    assert_eq!(proves(moves), Ok(()), "{blobs:?}");
    assert!(proves(moves + 1).is_err(), "{blobs:?}");
    Some(pokes)
}

#[test]
fn it_holds_against_plain_search_and_is_mostly_exact() {
    let mut rng = Rng::with_seed(0);
    let mut exact = 0;
    for count in (2..7).cycle().take(100) {
        let blobs = scattered(&mut rng, count, 4);
        let pokes = checked(&blobs, &Budget::unlimited()).unwrap();
        let Some(truth) = plain_pokes(&blobs, 3) else { continue };
        assert!(pokes <= truth, "{pokes} against {truth} for {blobs:?}");
        exact += u32::from(pokes == truth && truth >= 2);
    }
    assert!(exact >= 20, "{exact}");
}

#[test]
fn no_search_over_states_beats_it() {
    let mut rng = Rng::with_seed(1);
    let mut above_the_others = 0;
    for count in (4..11).cycle().take(60) {
        let blobs = scattered(&mut rng, count, 6);
        let pokes = checked(&blobs, &Budget::unlimited()).unwrap();
        if (1..=6).contains(&pokes) {
            let (shorter, _) = states::search(&blobs, Method::AStar, pokes as u32, &Budget::unlimited());
            assert_eq!(shorter, None, "{blobs:?}");
            above_the_others += u32::from(pokes > bounds::bound(&blobs).pokes);
        }
    }
    assert!(above_the_others >= 5, "{above_the_others}");
}

#[test]
fn it_is_well_above_crowds_and_moats_on_a_large_puzzle() {
    let blobs = scattered(&mut Rng::with_seed(2), 40, 18);
    let pokes = checked(&blobs, &Budget::unlimited()).unwrap();
    assert!(3 * pokes > 4 * bounds::bound(&blobs).pokes, "{pokes}");
}

#[test]
fn it_keeps_within_any_memory_and_declines_far_blobs() {
    let blobs = scattered(&mut Rng::with_seed(3), 40, 14);
    let within = |bytes| {
        let budget = Budget::new(Duration::MAX, bytes, Arc::default());
        let pokes = checked(&blobs, &budget);
        assert_eq!(budget.spare_bytes(), bytes);
        pokes
    };
    let bounds: Vec<_> = (0..8).map(|step| within(step * 50_000)).collect();
    assert!(
        bounds[0].is_none() && bounds[7] > bounds.iter().copied().find(Option::is_some).unwrap(),
        "{bounds:?}"
    );
    let far = [Square::new(-100_000_000, -100_000_000), Square::new(100_000_000, 99_999_999)];
    assert_eq!(checked(&far, &Budget::unlimited()), None);
}
