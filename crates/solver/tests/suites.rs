//! Rooms whose answers other solvers found, and what a limit leaves of an answer.

use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::Value;
use tarstuff_puzzle::{AnyPuzzle, Goal, Overrides, Status, read_puzzles};
use tarstuff_solver::{Limit, Options, Progress, solve};
use tarstuff_testing::crowded_puzzle;

/// Each puzzle of a suite, with what is known of it.
fn suite(name: &str) -> Vec<(AnyPuzzle, Value)> {
    let read = |ending| {
        std::fs::read_to_string(format!("{}/../../data/suites/{name}.{ending}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let puzzles =
        read_puzzles(&read("room"), &Overrides::default()).into_iter().map(|entry| entry.puzzle.unwrap());
    puzzles.zip(read("known.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())).collect()
}

fn certifying() -> Options {
    let mut options = Options::default();
    options.certify = true;
    options.threads = 1;
    options.time_limit = Duration::MAX;
    options
}

fn assert_decides(name: &str) {
    for (puzzle, known) in suite(name) {
        let answer = solve(&puzzle, &certifying(), &|_| ()).unwrap();
        let name = puzzle.name();
        let value = known["value"].as_u64().map(|value| value as u32);
        assert_eq!(known["name"], name);
        assert!(answer.claim.status.is_decided(), "{name}");
        assert_eq!(answer.certificate.unwrap().check(), Ok(()), "{name}");
        match value {
            Some(found) if known["status"] == "feasible" => {
                assert!(!puzzle.goal().prefers(found, answer.claim.value.unwrap()), "{name}")
            }
            _ => assert_eq!(answer.claim.value, value, "{name}"),
        }
    }
}

#[test]
fn the_small_suite_is_decided() {
    assert_decides("small");
}

#[test]
fn the_medium_suite_is_decided() {
    assert_decides("medium");
}

#[test]
fn the_articles_puzzles_are_decided() {
    assert_decides("article");
}

#[test]
fn the_rooms_with_extras_are_decided() {
    assert_decides("extras");
}

fn hard_room() -> AnyPuzzle {
    crowded_puzzle(0, 60, 50, Goal::MostBabies).into()
}

#[test]
fn an_interrupt_leaves_the_best_so_far_with_a_certified_bound() {
    let options = certifying();
    let heard = Mutex::new(Vec::<Progress>::new());
    let answer = solve(&hard_room(), &options, &|progress| {
        let mut heard = heard.lock().unwrap();
        heard.push(progress);
        options.interrupt.store(heard.len() >= 3, Ordering::Relaxed);
    });
    let answer = answer.unwrap();
    let heard = heard.into_inner().unwrap();
    assert_eq!((answer.claim.status, answer.limit), (Status::Feasible, Some(Limit::Interrupt)));
    assert_eq!(answer.certificate.unwrap().check(), Ok(()));
    for pair in heard.windows(2) {
        assert!(
            pair[0] != pair[1] && pair[0].value <= pair[1].value && pair[0].bound >= pair[1].bound,
            "{heard:?}"
        );
    }
    assert!(answer.claim.value >= heard[2].value && answer.claim.bound <= heard[2].bound);
}

#[test]
fn with_no_time_or_memory_the_answer_is_still_true() {
    let mut hurried = certifying();
    hurried.time_limit = Duration::ZERO;
    let mut cramped = certifying();
    cramped.memory_limit = 100_000;
    for (options, limit) in [(hurried, Limit::Time), (cramped, Limit::Memory)] {
        let answer = solve(&hard_room(), &options, &|_| ()).unwrap();
        assert_eq!((answer.claim.status, answer.limit), (Status::Feasible, Some(limit)));
        assert_eq!(answer.certificate.unwrap().check(), Ok(()));
    }
}

#[test]
fn a_huge_room_stops_at_the_stage_that_its_memory_does_not_allow() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/faults/gel-120x100.room");
    let puzzle: AnyPuzzle = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let within = |mebibytes: u64| {
        let mut options = certifying();
        options.memory_limit = mebibytes << 20;
        let answer = solve(&puzzle, &options, &|_| ()).unwrap();
        assert_eq!((answer.claim.status, answer.limit), (Status::Feasible, Some(Limit::Memory)));
        assert_eq!(answer.certificate.unwrap().check(), Ok(()));
        answer.claim.solution.unwrap().cuts().count()
    };
    assert_eq!(within(10), 0, "the room cannot be wired in this little");
    assert!(within(150) > 0);
}
