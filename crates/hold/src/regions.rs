//! Splits squares into connected regions.

use std::collections::HashMap;

use tarstuff_puzzle::Square;

/// Maps each of the squares to the first of its region. `are_joined` is asked about neighbours only.
pub(crate) fn regions(
    squares: &[Square],
    are_joined: impl Fn(Square, Square) -> bool,
) -> HashMap<Square, Square> {
    let mut firsts: HashMap<Square, Option<Square>> = squares.iter().map(|&square| (square, None)).collect();
    for &first in squares {
        let mut pending = vec![first];
        while let Some(square) = pending.pop() {
            if let Some(unseen @ None) = firsts.get_mut(&square) {
                *unseen = Some(first);
                pending.extend(square.neighbours().into_iter().filter(|&next| are_joined(square, next)));
            }
        }
    }
    firsts.into_iter().filter_map(|(square, first)| Some((square, first?))).collect()
}
