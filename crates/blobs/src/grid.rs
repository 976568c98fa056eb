//! The geometry of the endless grid.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasherDefault;

use ahash::AHasher;
use tarstuff_puzzle::{Colour, Square};

pub(crate) type Map<K, V> = HashMap<K, V, BuildHasherDefault<AHasher>>;
pub(crate) type Set<K> = HashSet<K, BuildHasherDefault<AHasher>>;

/// One square along a row or a column.
pub(crate) type Direction = (i32, i32);

/// In reading order.
pub(crate) const DIRECTIONS: [Direction; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

/// The number of the direction that leads back from the one with this number.
pub(crate) const fn opposite(direction: usize) -> usize {
    3 - direction
}

pub(crate) fn beside(square: Square) -> [Square; 4] {
    DIRECTIONS.map(|(dx, dy)| square.offset(dx, dy))
}

/// Along rows and columns.
pub(crate) fn distance(a: Square, b: Square) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

/// What a blob here adds to the difference.
pub(crate) fn sign(square: Square) -> i64 {
    if square.colour() == Colour::Light { 1 } else { -1 }
}

/// The blobs on light squares, less those on dark ones.
pub(crate) fn difference(blobs: &[Square]) -> i64 {
    blobs.iter().copied().map(sign).sum()
}

/// The north-west and south-east corners of the smallest box around some blobs.
pub(crate) fn corners(blobs: &[Square]) -> (Square, Square) {
    let first = blobs.first().copied().unwrap_or(Square::new(0, 0));
    blobs.iter().fold((first, first), |(low, high), blob| {
        (
            Square::new(low.x.min(blob.x), low.y.min(blob.y)),
            Square::new(high.x.max(blob.x), high.y.max(blob.y)),
        )
    })
}
