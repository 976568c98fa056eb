//! Short outlines for sets of squares.

use crate::text::put;

/// The side of a square, in a picture's units.
pub(crate) const SIDE: i32 = 10;
pub(crate) const HALF: i32 = SIDE / 2;

/// The top left of a square in a picture. Spots sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub(crate) y: i32,
    pub(crate) x: i32,
}

impl Spot {
    pub(crate) const fn centre(self) -> Self {
        Self { x: self.x + HALF, y: self.y + HALF }
    }
}

/// Covers the squares with rectangles: runs along a row, joined to equal runs just above.
pub(crate) fn rectangles(mut spots: Vec<Spot>) -> String {
    spots.sort_unstable();
    spots.dedup();
    let mut blocks: Vec<(Spot, i32, i32)> = Vec::new();
    // The blocks that reach down to the row above, or to this one.
    let mut open: Vec<usize> = Vec::new();
    for run in spots.chunk_by(|a, b| a.y == b.y && a.x + SIDE == b.x) {
        let (first, width) = (run[0], SIDE * run.len() as i32);
        open.retain(|&at| blocks[at].0.y + blocks[at].2 >= first.y);
        match open.iter().find(|&&at| (blocks[at].0.x, blocks[at].1) == (first.x, width)) {
            Some(&above) => blocks[above].2 += SIDE,
            None => {
                open.push(blocks.len());
                blocks.push((first, width, SIDE));
            }
        }
    }
    let mut path = String::new();
    for (Spot { x, y }, width, height) in blocks {
        put!(path, "M{x} {y}h{width}v{height}H{x}z");
    }
    path
}

/// Strokes of no length, which a round cap turns into a dot on each square.
pub(crate) fn dots(spots: impl IntoIterator<Item = Spot>) -> String {
    let mut path = String::new();
    for Spot { x, y } in spots.into_iter().map(Spot::centre) {
        put!(path, "M{x} {y}h0");
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_runs_that_touch_are_joined() {
        let rows = ["XX.X", "XX..", "X..X"];
        let spots = (0..).zip(rows).flat_map(|(y, row)| {
            row.match_indices('X').map(move |(x, _)| Spot { x: SIDE * x as i32, y: SIDE * y })
        });
        assert_eq!(rectangles(spots.collect()), "M0 0h20v20H0zM30 0h10v10H30zM0 20h10v10H0zM30 20h10v10H30z");
    }
}
