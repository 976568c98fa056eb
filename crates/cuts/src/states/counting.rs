//! Bounds that come from counting corners, after Martin Jacobsen's "On the (Ab)Use of Tarstuff".
//!
//! With one sword, a cut frees just the enclosed corners of its square: one of mud, two adjacent
//! ones of tar, and two or three of gel. Nothing else frees a corner. Walls and the player's reach
//! only forbid cuts, so they cannot break these bounds.

/// The fewest cuts that free this many corners of gel.
pub(super) fn gel_cuts(corners: u32) -> u32 {
    corners.div_ceil(3)
}

/// The fewest squares that enclose this many corners. It grows strictly with the corners.
///
/// Count the square to the north-west of each corner. Each row of corners adds the one north-east of
/// its last corner. That makes at least one more column of squares than of corners, and each of those
/// adds a square at its south end. So k corners in r rows and c columns cover k + r + c + 1 squares
/// or more, and r + c >= 2 sqrt(k) because rc >= k.
pub(super) fn squares_enclosing(corners: u32) -> u32 {
    match corners {
        0 => 0,
        _ => corners + ((4 * corners - 1).isqrt() + 1) + 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_shape_encloses_its_corners_with_fewer_squares() {
        // Every set of corners in a 4x4 patch, with five bits to a row to leave room for the squares.
        let mut fewest = [u32::MAX; 17];
        for set in 0..1u32 << 16 {
            let corners = (0..4).map(|y| (set >> (4 * y) & 15) << (5 * y)).sum::<u32>();
            let squares = corners | corners << 1 | corners << 5 | corners << 6;
            let entry = &mut fewest[corners.count_ones() as usize];
            *entry = squares.count_ones().min(*entry);
        }
        assert_eq!(fewest, std::array::from_fn(|corners| squares_enclosing(corners as u32)));
    }
}
