//! The released items that this crate takes from others, which cargo-semver-checks does not follow.

use std::collections::HashSet;

use tarstuff_solver::{Limit, Progress};

#[test]
fn a_limit_is_one_of_three() {
    // A program may match them with no other arm.
    let name = |limit: Limit| match limit {
        Limit::Time => "Time",
        Limit::Memory => "Memory",
        Limit::Interrupt => "Interrupt",
    };
    for limit in HashSet::from([Limit::Time, Limit::Memory, Limit::Interrupt]) {
        assert_eq!(name(limit), format!("{limit:?}"));
    }
}

#[test]
fn progress_has_a_value_and_a_bound() {
    const PROGRESS: Progress = Progress::new(Some(3), Some(2));
    let progress = PROGRESS;
    let Progress { value, bound, .. } = progress;
    assert_eq!([value, bound], [Some(3_u32), Some(2)]);
    assert_eq!(Progress::default(), Progress::new(None, None));
}
