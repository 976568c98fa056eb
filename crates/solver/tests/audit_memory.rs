//! An audit keeps its memory limit. The test is alone in its file, since it measures the whole process.

#![cfg(target_os = "linux")]

use std::time::Duration;

use tarstuff_puzzle::AnyPuzzle;
use tarstuff_solver::Options;
use tarstuff_solver::audit::{Brief, audit};

fn peak_mib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim().trim_end_matches(" kB").parse::<u64>().unwrap() >> 10
}

#[test]
fn thousands_of_questions_fit_in_the_limit() {
    let puzzle: AnyPuzzle = include_str!("../../../data/faults/mud-60x50.room").parse().unwrap();
    let mut options = Options::default();
    options.threads = 1;
    options.time_limit = Duration::from_secs(2);
    options.memory_limit = 50 << 20;
    audit(puzzle.as_cuts().unwrap(), &Brief::default(), &options).unwrap();
    assert!(peak_mib() < 60, "{} MiB", peak_mib());
}
