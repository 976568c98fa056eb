//! Random arrangements of blobs, against the theorem and against plain search.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::time::Duration;

use fastrand::Rng;
use tarstuff_proof::blobs::replay;
use tarstuff_puzzle::{BlobPuzzle, Solution, Square, Status};
use tarstuff_solver::{Algorithm, Answer, Limit, Options, solve};

type Blobs = BTreeSet<(i32, i32)>;

fn scatter(rng: &mut Rng, count: usize, side: i32) -> Blobs {
    (0..count).map(|_| (rng.i32(0..side) - 2, rng.i32(0..side) - 2)).collect()
}

fn is_solvable(blobs: &Blobs) -> bool {
    blobs.iter().map(|(x, y)| 1 - 2 * ((x + y) & 1)).sum::<i32>() % 5 == 0
}

fn puzzle(blobs: &Blobs) -> BlobPuzzle {
    BlobPuzzle::new(blobs.iter().map(|&(x, y)| Square::new(x, y))).unwrap()
}

fn options(algorithm: Algorithm) -> Options {
    let mut options = Options::default();
    options.algorithm = algorithm;
    options.certify = true;
    options.threads = 2;
    options.time_limit = Duration::MAX;
    options
}

/// The checked answer after so many reports of a solution, and their values.
fn answer(blobs: &Blobs, options: &Options, reports: usize) -> (Answer, Vec<u32>) {
    let values = std::sync::Mutex::new(Vec::new());
    let answer = solve(&puzzle(blobs).into(), options, &|progress| {
        let mut values = values.lock().unwrap();
        values.extend(progress.value);
        options.interrupt.store(values.len() >= reports, Ordering::Relaxed);
    });
    let answer = answer.unwrap_or_else(|error| panic!("{error} on {blobs:?}"));
    assert_eq!(answer.certificate.as_ref().unwrap().check(), Ok(()), "{blobs:?}");
    (answer, values.into_inner().unwrap())
}

/// Breadth-first search over single moves, with no symmetry. It drops only what has too many blobs left.
fn fewest_moves(start: &Blobs, most: usize) -> Option<u32> {
    let moves = |blobs: &Blobs| {
        let mut next = Vec::new();
        for &(x, y) in blobs {
            let near = Blobs::from([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            next.extend(near.intersection(blobs).map(|&other| blobs - &Blobs::from([(x, y), other])));
            next.extend(near.is_disjoint(blobs).then(|| &(blobs | &near) - &Blobs::from([(x, y)])));
        }
        next
    };
    let mut layer = BTreeSet::from([start.clone()]);
    (0..=most)
        .find(|played| {
            let is_done = layer.contains(&Blobs::new());
            layer = layer.iter().flat_map(moves).filter(|blobs| blobs.len() < 2 * (most - played)).collect();
            is_done
        })
        .map(|played| played as u32)
}

#[test]
fn there_is_a_solution_exactly_when_5_divides_the_difference() {
    let mut solved = 0;
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(0..120);
        let side = [5, 9, 14, 30, 100][seed as usize % 5];
        let mut blobs = scatter(rng, count, side);
        // Crowds of one colour, and two colours that keep apart, leave the least room to move.
        match seed % 3 {
            0 => blobs.retain(|(x, y)| (x + y) & 1 == 0),
            1 => blobs.retain(|&(x, y)| (x + y) & 1 == i32::from(x > side / 2)),
            _ => {}
        }
        // The few that go on beyond the first solution are regrouped and annealed too.
        let reports = if blobs.len() < 16 { 4 } else { 1 };
        let (answer, _) = answer(&blobs, &options(Algorithm::Auto), reports);
        assert_eq!(answer.claim.solution.is_some(), is_solvable(&blobs), "{blobs:?}");
        assert_eq!(answer.claim.status == Status::Impossible, !is_solvable(&blobs));
        solved += usize::from(is_solvable(&blobs));
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn the_fewest_moves_agree_with_plain_search() {
    let rng = &mut Rng::with_seed(1);
    let mut values = BTreeSet::new();
    for count in (2..8).cycle().take(240) {
        let blobs = scatter(rng, count, 4);
        if !is_solvable(&blobs) {
            continue;
        }
        let claims =
            [Algorithm::Auto, Algorithm::AStar].map(|it| answer(&blobs, &options(it), usize::MAX).0.claim);
        let value = claims[0].value.unwrap();
        assert!(claims.iter().all(|claim| claim.status == Status::Optimal && claim.value == Some(value)));
        assert_eq!(
            fewest_moves(&blobs, value.min(11) as usize),
            Some(value).filter(|&it| it <= 11),
            "{blobs:?}"
        );
        if value <= 12 {
            assert_eq!(answer(&blobs, &options(Algorithm::Bfs), usize::MAX).0.claim.bound, Some(value));
        }
        values.insert(value);
    }
    assert!(values.len() >= 8, "{values:?}");
}

#[test]
fn the_published_construction_is_legal_and_far_longer() {
    let rng = &mut Rng::with_seed(2);
    let mut theirs = 0;
    let mut ours = 0;
    for _ in 0..60 {
        let blobs = scatter(rng, 30, 10);
        let mut moves = Vec::new();
        let is_done = tarstuff_blobs::published_construction(&puzzle(&blobs), |next| {
            moves.push(next.into());
            true
        });
        assert_eq!(is_done, is_solvable(&blobs));
        if is_done {
            theirs += replay(&puzzle(&blobs), &Solution::from_iter(moves)).value.unwrap();
            ours += answer(&blobs, &options(Algorithm::Auto), 1).0.claim.value.unwrap();
        }
    }
    assert!(ours > 0 && theirs > 10 * ours, "{theirs} against {ours}");
}

#[test]
fn a_large_puzzle_improves_with_time() {
    let rng = &mut Rng::with_seed(3);
    let blobs = std::iter::repeat_with(|| scatter(rng, 200, 30)).find(is_solvable).unwrap();
    let (answer, values) = answer(&blobs, &options(Algorithm::Auto), 5);
    assert_eq!((answer.claim.status, answer.limit), (Status::Feasible, Some(Limit::Interrupt)));
    assert!(values.is_sorted_by(|a, b| a >= b) && values[4] < values[0], "{values:?}");
    assert!(answer.claim.bound.unwrap() as usize > blobs.len() / 2);
}

#[test]
fn far_blobs_are_solved_or_called_solvable() {
    let pair = |x: i32, y| answer(&Blobs::from([(-x, 0), (0, y)]), &options(Algorithm::Auto), usize::MAX).0;
    let near = pair(700, 301).claim;
    assert_eq!((near.status, near.value), (Status::Optimal, Some(2501)));
    let far = pair(100_000_000, 1);
    assert_eq!((far.claim.status, far.claim.bound, far.limit), (Status::Unknown, Some(250_000_001), None));
    assert!(far.reason.starts_with("solvable, but"), "{}", far.reason);
}

#[test]
fn a_limit_leaves_a_checked_bound() {
    let blobs = Blobs::from([(0, 0), (0, 7)]);
    for (time, memory, limit) in [(Duration::ZERO, u64::MAX, Limit::Time), (Duration::MAX, 1, Limit::Memory)]
    {
        let mut options = options(Algorithm::Auto);
        (options.time_limit, options.memory_limit) = (time, memory);
        let (answer, _) = answer(&blobs, &options, usize::MAX);
        assert_eq!((answer.claim.status, answer.limit), (Status::Unknown, Some(limit)));
        assert!(answer.reason.starts_with("solvable"));
    }
}

#[test]
fn some_of_the_memory_is_left_for_the_program_itself() {
    let pair = puzzle(&[(0, 0), (1, 0)].into()).into();
    let within = |bytes| {
        let mut options = options(Algorithm::Auto);
        options.memory_limit = bytes;
        solve(&pair, &options, &|_| ()).unwrap()
    };
    let needed = within(u64::MAX).stats.peak_bytes;
    assert_eq!(within(needed).limit, Some(Limit::Memory));
    assert_eq!(within(2 * needed).claim.status, Status::Optimal);
}
