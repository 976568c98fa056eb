//! What the colours of the squares say about the pokes, which every other bound builds on.

use tarstuff_proof::blobs::Proof;

/// No solution has fewer pokes.
pub(crate) struct Bound {
    pub(crate) pokes: u64,
    pub(crate) proof: Proof,
}

/// The fewest pokes, given at least so many on light and on dark squares. A poke on a light square
/// lowers the difference by 5 and one on a dark square raises it by 5, so each count fixes the other.
pub(crate) fn by_colour(difference: i64, [light, dark]: [u64; 2]) -> u64 {
    debug_assert_eq!(difference % 5, 0, "no move changes the difference modulo 5");
    let lead = difference / 5;
    (2 * light as i64 - lead).max(2 * dark as i64 + lead) as u64
}

/// Raises a bound to the next number of pokes that the colours allow.
pub(crate) fn round_up(difference: i64, pokes: u64) -> u64 {
    let least = difference.unsigned_abs() / 5;
    least + pokes.saturating_sub(least).next_multiple_of(2)
}
