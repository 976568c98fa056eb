//! Random choices.

use fastrand::Rng;

/// Draws 32 bits on every platform, so that a seed means the same everywhere.
pub(crate) fn below(rng: &mut Rng, end: usize) -> usize {
    rng.u32(..end as u32) as usize
}

pub(crate) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[below(rng, choices.len())]
}
