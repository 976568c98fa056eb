//! Short outlines for sets of squares.

use crate::text::put;

/// The side of a square, in a picture's units.
pub(crate) const SIDE: i32 = 10;
pub(crate) const HALF: i32 = SIDE / 2;

/// The top left of a square in a picture. Points sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    pub(crate) y: i32,
    pub(crate) x: i32,
}

impl Point {
    pub(crate) const fn centre(self) -> Self {
        Self { x: self.x + HALF, y: self.y + HALF }
    }
}

struct Rectangle {
    corner: Point,
    width: i32,
    height: i32,
}

/// Covers the squares with rectangles: runs along a row, joined to equal runs just above.
pub(crate) fn rectangles(mut points: Vec<Point>) -> String {
    points.sort_unstable();
    points.dedup();
    let mut blocks: Vec<Rectangle> = Vec::new();
    // The blocks that reach down to the row above, or to this one.
    let mut open: Vec<usize> = Vec::new();
    for run in points.chunk_by(|a, b| a.y == b.y && a.x + SIDE == b.x) {
        let first = run[0];
        let width = SIDE * run.len() as i32;
        open.retain(|&at| blocks[at].corner.y + blocks[at].height >= first.y);
        match open.iter().find(|&&at| blocks[at].corner.x == first.x && blocks[at].width == width) {
            Some(&above) => blocks[above].height += SIDE,
            None => {
                open.push(blocks.len());
                blocks.push(Rectangle { corner: first, width, height: SIDE });
            }
        }
    }
    let mut path = String::new();
    for Rectangle { corner: Point { x, y }, width, height } in blocks {
        put!(path, "M{x} {y}h{width}v{height}H{x}z");
    }
    path
}

/// Strokes of no length, which a round cap turns into a dot on each square.
pub(crate) fn dots(points: impl IntoIterator<Item = Point>) -> String {
    let mut path = String::new();
    for Point { x, y } in points.into_iter().map(Point::centre) {
        put!(path, "M{x} {y}h0");
    }
    path
}

/// The centres of these squares, as the `points` of a polyline.
pub(crate) fn line_through(points: impl IntoIterator<Item = Point>) -> String {
    let mut line = String::new();
    for Point { x, y } in points.into_iter().map(Point::centre) {
        put!(line, "{x},{y} ");
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_runs_that_touch_are_joined() {
        let rows = ["XX.X", "XX..", "X..X"];
        let points = (0..).zip(rows).flat_map(|(y, row)| {
            row.match_indices('X').map(move |(x, _)| Point { x: SIDE * x as i32, y: SIDE * y })
        });
        assert_eq!(
            rectangles(points.collect()),
            "M0 0h20v20H0zM30 0h10v10H30zM0 20h10v10H0zM30 20h10v10H30z"
        );
    }
}
