//! Our solutions against the published construction, and the cost of ten times as many blobs.
//!
//! Run it with `cargo bench -p tarstuff-benches --bench blobs` on an idle core. It fails if a
//! certificate is refused or a target is missed.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tarstuff_blobs::published_construction;
use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Colour, Overrides, Square, read_puzzles};
use tarstuff_solver::{Answer, Options, solve};

const SUITE: &str = include_str!("../data/suites/blobs.room");
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// One square in this many has a blob, as in the suite's largest puzzle.
const SQUARES_PER_BLOB: usize = 5;
/// The first solution is timed this often, and its best time counts.
const RUNS: usize = 5;

/// A checked answer, and the seconds that it took to find.
fn run(puzzle: &AnyPuzzle, stops_at_first: bool) -> (Answer, f64) {
    let mut options = Options::default();
    (options.time_limit, options.threads, options.certify) = (TIME_LIMIT, 1, true);
    let began = Instant::now();
    let stop =
        |value: Option<u32>| options.interrupt.store(stops_at_first && value.is_some(), Ordering::Relaxed);
    let answer = solve(puzzle, &options, &|progress| stop(progress.value)).unwrap();
    let seconds = began.elapsed().as_secs_f64();
    answer.certificate.as_ref().unwrap().check().unwrap();
    (answer, seconds)
}

fn moves(answer: &Answer) -> u32 {
    answer.claim.value.expect("the puzzle is solvable")
}

/// A solvable arrangement of an even number of blobs.
fn scattered(count: usize) -> AnyPuzzle {
    let side = (count * SQUARES_PER_BLOB).isqrt() as i32;
    let mut rng = fastrand::Rng::with_seed(0);
    loop {
        let mut blobs = BTreeSet::new();
        while blobs.len() < count {
            blobs.insert(Square::new(rng.i32(0..side), rng.i32(0..side)));
        }
        let light = blobs.iter().filter(|blob| blob.colour() == Colour::Light).count();
        if light.abs_diff(count - light) % 5 == 0 {
            return BlobPuzzle::new(blobs).unwrap().into();
        }
    }
}

fn main() {
    println!("| puzzle | blobs | published | first | after {TIME_LIMIT:?} | bound | times fewer |");
    for entry in read_puzzles(SUITE, &Overrides::default()).iter().filter(|it| it.name.ends_with("large")) {
        let Ok(puzzle @ AnyPuzzle::Blobs(blobs)) = &entry.puzzle else { panic!("the suite has only blobs") };
        let mut published = 0_u64;
        assert!(published_construction(blobs, |_| {
            published += 1;
            true
        }));
        let first = moves(&run(puzzle, true).0);
        let best = run(puzzle, false).0;
        let count = blobs.blobs().len();
        let bound = best.claim.bound.unwrap();
        let (best, ratio) = (moves(&best), published / u64::from(moves(&best)));
        println!("| {} | {count} | {published} | {first} | {best} | {bound} | {ratio} |", entry.name);
        assert!(ratio >= 10, "the target is 10 times fewer moves");
    }

    println!("\n| blobs | first: moves | ms | MB | after {TIME_LIMIT:?}: moves | bound | MB |");
    for count in [2_000, 20_000] {
        let puzzle = scattered(count);
        let megabytes = |answer: &Answer| answer.stats.peak_bytes as f64 / 1e6;
        let (first, seconds) =
            (0..RUNS).map(|_| run(&puzzle, true)).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let best = run(&puzzle, false).0;
        print!("| {count} | {} | {:.1} | {:.1} ", moves(&first), 1e3 * seconds, megabytes(&first));
        println!("| {} | {} | {:.1} |", moves(&best), best.claim.bound.unwrap(), megabytes(&best));
    }
}
