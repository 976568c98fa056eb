//! Sets of a square's four corners, or of a corner's four squares, as bits clockwise from the north-west.

use tarstuff_puzzle::Square;

pub(crate) const ALL_FOUR: u8 = 0b1111;

/// The members of a clockwise four that a mask picks, each with its side.
pub(super) fn picked<T>(four: [T; 4], mask: u8) -> impl Iterator<Item = (usize, T)> {
    four.into_iter().enumerate().filter(move |&(side, _)| has(mask, side))
}

pub(super) fn has(mask: u8, side: usize) -> bool {
    mask >> side & 1 == 1
}

/// The square to a corner's north-west sees that corner to its south-east, and so on round.
pub(super) fn opposite(side: usize) -> usize {
    (side + 2) % 4
}

/// The squares round the corner on this side of a cut that touch no corner which the cut takes.
/// The far square never does, and each flanking one shares the next corner round.
pub(super) fn clear_of(side: usize, taken: u8) -> u8 {
    let far = 1 << side;
    let flanks = 1 << ((side + 1) % 4) | 1 << ((side + 3) % 4);
    far | (flanks & !taken)
}

/// The neighbours from which a cut can be made: those that touch no corner which it takes.
pub(super) fn stands(square: Square, taken: u8) -> impl Iterator<Item = Square> {
    /// The corners that each neighbour shares with the square, in reading order.
    const TOUCHED: [u8; 8] = [0b0001, 0b0011, 0b0010, 0b1001, 0b0110, 0b1000, 0b1100, 0b0100];
    let neighbours = square.neighbours().into_iter().zip(TOUCHED);
    neighbours.filter(move |(_, touched)| touched & taken == 0).map(|(neighbour, _)| neighbour)
}
