//! Sets of a square's four corners, or of a corner's four squares, as bits clockwise from the north-west.

use tarstuff_puzzle::{Kind, Square};

/// The members of a clockwise four that a mask picks, each with its side.
pub(super) fn picked<T>(four: [T; 4], mask: u8) -> impl Iterator<Item = (usize, T)> {
    four.into_iter().enumerate().filter(move |(side, _)| mask >> side & 1 == 1)
}

/// The kind that is cut where a square has just these corners.
pub(super) fn cut_as(mask: u8) -> Option<Kind> {
    match mask.count_ones() {
        1 => Some(Kind::Mud),
        2 if mask != turn(mask, 2) => Some(Kind::Tar),
        2 | 3 => Some(Kind::Gel),
        _ => None,
    }
}

/// A mask turned clockwise.
fn turn(mask: u8, steps: usize) -> u8 {
    (mask << steps | mask >> (4 - steps)) & 0b1111
}

/// The squares round the corner on this side of a cut that touch no corner which the cut takes.
/// The far square never does, and each flanking one shares the next corner round.
pub(super) fn clear_of(side: usize, taken: u8) -> u8 {
    let flanks = turn(0b1010, side);
    1 << side | flanks & !taken
}

/// The neighbours from which a cut can be made: those that touch no corner which it takes.
pub(super) fn stands(square: Square, taken: u8) -> impl Iterator<Item = Square> {
    const TOUCHED: [u8; 8] = [0b0001, 0b0011, 0b0010, 0b1001, 0b0110, 0b1000, 0b1100, 0b0100];
    square
        .neighbours()
        .into_iter()
        .zip(TOUCHED)
        .filter(move |(_, touched)| touched & taken == 0)
        .map(|(at, _)| at)
}
