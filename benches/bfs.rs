//! What `--algorithm bfs` runs, on every state of one blob of tar, against two yardsticks.
//!
//! Run it with `cargo bench -p tarstuff-benches --bench bfs` on two idle cores. It fails if a
//! search gets the wrong answer or a target is missed.
//!
//! The yardsticks get a move generator for nothing but tar in one word. With our search it shows what the
//! solver's own rules cost, and with the `pathfinding` crate's, what our search is worth.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;
use tarstuff_cuts::{Objective, search_states};
use tarstuff_puzzle::{Corner, Puzzle};
use tarstuff_search::{Budget, Cost, Game, Method, bfs};

/// It has an odd number of corners, so it cannot be cleared and no search can stop early.
const BLOB: &str = "\
TTTTTTTT
TTTTTTTT
TTTTTTTT
TTTTTTTT
TTTTTTTT
TTTTTTTT
TTT.....";

/// Each search runs this often, by turns, and its best time counts.
const RUNS: usize = 3;

/// Tar with corner `x,y` at bit `8y + x`. The eighth column stays empty, so that rows do not wrap.
struct Tar {
    start: u64,
}

impl Tar {
    fn new(puzzle: &Puzzle) -> Self {
        let room = puzzle.room();
        assert!(room.width() <= 8 && room.height() <= 9);
        let corners = room.squares().filter(|&square| room.encloses(Corner(square)));
        Self { start: corners.map(|corner| 1 << (8 * corner.y + corner.x)).sum() }
    }
}

/// The states after each cut: two adjacent corners go, if one of their long sides is free.
fn cuts(corners: u64) -> impl Iterator<Item = u64> {
    let dominoes = |along: u32, across: u32| {
        let beside = corners | corners >> along;
        corners & corners >> along & !(beside << across & beside >> across)
    };
    let mut flat = dominoes(1, 8);
    let mut upright = dominoes(8, 1);
    std::iter::from_fn(move || {
        let (firsts, domino) = if flat != 0 { (&mut flat, 0b11) } else { (&mut upright, 0x101) };
        let first = (*firsts != 0).then(|| firsts.trailing_zeros())?;
        *firsts &= *firsts - 1;
        Some(corners ^ domino << first)
    })
}

impl Game for Tar {
    type Scratch = ();

    fn words(&self) -> usize {
        1
    }

    fn scratch(&self) {}

    fn starts(&self, mut emit: impl FnMut(&[u64])) {
        emit(&[self.start]);
    }

    fn successors(&self, state: &[u64], (): &mut (), mut emit: impl FnMut(&[u64], Cost)) {
        cuts(state[0]).for_each(|child| emit(&[child], 1));
    }

    fn has_uniform_cost(&self) -> bool {
        true
    }

    fn finish(&self, state: &[u64], (): &mut ()) -> Option<Cost> {
        (state[0] == 0).then_some(0)
    }
}

/// Each of these searches the whole blob and returns how many states it met.
fn one_word(tar: &Tar) -> u64 {
    let report = on_threads(1, || bfs(tar, &Budget::unlimited(), |_| ()));
    assert_eq!((report.bound, report.limit, report.expanded), (None, None, report.stored));
    report.stored
}

fn theirs(tar: &Tar) -> u64 {
    let mut expanded = 0;
    let successors = |&corners: &u64| {
        expanded += 1;
        cuts(corners)
    };
    assert_eq!(pathfinding::prelude::bfs(&tar.start, successors, |&corners| corners == 0), None);
    expanded
}

fn solver(puzzle: &Puzzle, threads: usize, budget: &Budget) -> u64 {
    let outcome =
        on_threads(threads, || search_states(puzzle, Method::Bfs, Objective::Value, budget, &|_| ()));
    assert_eq!((outcome.bound, outcome.limit), (None, None));
    outcome.stored
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started").install(work)
}

/// The most memory that the process has held, where the system tells.
fn peak_resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, without optimisation and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let puzzle: Puzzle = BLOB.parse().expect("the blob is stable");
    let tar = Tar::new(&puzzle);

    // Memory comes first, while the process's peak is still this search's own.
    let budget = Budget::unlimited();
    let states = solver(&puzzle, 2, &budget);
    let resident = peak_resident_bytes().unwrap_or(0);
    let per_state = |bytes: u64| bytes as f64 / states as f64;
    assert!(states >= 10_000_000, "{states} states are too few");
    println!("{} corners, {states} states", tar.start.count_ones());
    println!(
        "bytes a state: {:.1} reserved, {:.1} resident",
        per_state(budget.peak_bytes()),
        per_state(resident)
    );

    let searches: [(&str, &dyn Fn() -> u64); 4] = [
        ("pathfinding", &|| theirs(&tar)),
        ("one word, 1 thread", &|| one_word(&tar)),
        ("solver, 1 thread", &|| solver(&puzzle, 1, &Budget::unlimited())),
        ("solver, 2 threads", &|| solver(&puzzle, 2, &Budget::unlimited())),
    ];
    let mut best = [Duration::MAX; 4];
    for _ in 0..RUNS {
        for ((name, search), best) in searches.iter().zip(&mut best) {
            let started = Instant::now();
            assert_eq!(search(), states, "{name}");
            *best = started.elapsed().min(*best);
        }
    }
    let seconds = best.map(|time| time.as_secs_f64());
    for ((name, _), seconds) in searches.iter().zip(seconds) {
        println!("{name:<22}{seconds:6.2} s {:6.1} million states a second", states as f64 / seconds / 1e6);
    }

    let [pathfinding, one_word, one, two] = seconds;
    let overhead = one / one_word;
    let lead = pathfinding / two;
    let scaling = one / two;
    let bytes = per_state(resident.max(budget.peak_bytes()));
    let targets = [
        (overhead <= 1.3, format!("{overhead:.2} times the time of the one-word generator (at most 1.3)")),
        (lead >= 3.0, format!("{lead:.2} times as fast as pathfinding (at least 3)")),
        (scaling >= 1.6, format!("{scaling:.2} times as fast as on one thread (at least 1.6)")),
        (bytes <= 16.0, format!("{bytes:.1} bytes a state at the peak (at most 16)")),
    ];
    for (met, target) in &targets {
        println!("{:<7}{target}", if *met { "met" } else { "MISSED" });
    }
    if targets.iter().all(|&(met, _)| met) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
