//! The part of the grid that a picture shows, and its rulers.

use tarstuff_puzzle::{MAX_SIDE, Square};

use crate::path::{HALF, Point, SIDE};
use crate::text::put;

/// Blobs that span more than this are drawn with their empty rows and columns folded away.
const UNFOLDED: i64 = 48;
/// The width of a digit, as a share of the font's size.
const DIGIT: f32 = 0.62;

/// The columns and rows that a picture shows, in order. They follow each other except at a fold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    columns: Vec<i32>,
    rows: Vec<i32>,
}

impl Frame {
    /// A whole room.
    pub fn sized(width: usize, height: usize) -> Self {
        let axis = |length: usize| (0..length.clamp(1, MAX_SIDE) as i32).collect();
        Self { columns: axis(width), rows: axis(height) }
    }

    /// The part of a room from one square to another.
    pub(crate) fn between(first: Square, last: Square) -> Self {
        Self { columns: (first.x..=last.x).collect(), rows: (first.y..=last.y).collect() }
    }

    /// These squares of the endless grid, with a margin, as far as they fit in the largest room.
    pub fn around(squares: &[Square]) -> Self {
        Self::at_most(squares, MAX_SIDE + 2)
    }

    pub(crate) fn at_most(squares: &[Square], side: usize) -> Self {
        let rows = axis(squares.iter().map(|square| square.y).collect(), side);
        let shown = squares.iter().filter(|square| rows.binary_search(&square.y).is_ok());
        Self { columns: axis(shown.map(|square| square.x).collect(), side), rows }
    }

    /// The x of each column shown.
    pub fn columns(&self) -> &[i32] {
        &self.columns
    }

    /// The y of each row shown.
    pub fn rows(&self) -> &[i32] {
        &self.rows
    }

    pub(crate) fn point(&self, square: Square) -> Option<Point> {
        let x = self.columns.binary_search(&square.x).ok()?;
        let y = self.rows.binary_search(&square.y).ok()?;
        Some(Point { x: SIDE * x as i32, y: SIDE * y as i32 })
    }

    pub(crate) fn size(&self) -> (i32, i32) {
        (SIDE * self.columns.len() as i32, SIDE * self.rows.len() as i32)
    }

    /// A path along every fold; empty if there is none.
    pub(crate) fn folds(&self) -> String {
        let (width, height) = self.size();
        let mut path = String::new();
        for column in folds(&self.columns) {
            put!(path, "M{} 0v{height}", SIDE * column as i32);
        }
        for row in folds(&self.rows) {
            put!(path, "M0 {}h{width}", SIDE * row as i32);
        }
        path
    }

    /// Larger rooms are shown smaller, so their numbers must be larger.
    fn font_size(&self) -> f32 {
        (self.columns.len().max(self.rows.len()) as f32 / 7.0).round().max(3.0)
    }

    /// The room that the rulers take to the left and above.
    pub(crate) fn margins(&self) -> (i32, i32) {
        let font = self.font_size();
        let left = font * (0.8 + DIGIT * digits(&self.rows));
        let top = font * 1.6;
        (left.ceil() as i32, top.ceil() as i32)
    }

    pub(crate) fn rulers(&self) -> String {
        let font = self.font_size();
        let mut svg = format!(r#"<g font-size="{font}" fill="currentColor" opacity=".65">"#);
        for (at, x) in numbered(&self.columns, font * (0.4 + DIGIT * digits(&self.columns))) {
            put!(svg, r#"<text x="{}" y="{:.1}">{x}</text>"#, at + HALF, -0.45 * font);
        }
        svg += r#"<g text-anchor="end">"#;
        for (at, y) in numbered(&self.rows, font * 1.3) {
            put!(
                svg,
                r#"<text x="{:.1}" y="{:.1}">{y}</text>"#,
                -0.4 * font,
                (at + HALF) as f32 + 0.35 * font
            );
        }
        svg + "</g></g>"
    }
}

/// Each coordinate with one on either side. A fold skips an even number, so the checkerboard stays true.
fn axis(mut wanted: Vec<i32>, most: usize) -> Vec<i32> {
    wanted.sort_unstable();
    wanted.dedup();
    let first = *wanted.first().unwrap_or(&1);
    let last = *wanted.last().unwrap_or(&1);
    let is_folded = i64::from(last) - i64::from(first) >= UNFOLDED;
    let mut shown = vec![first.saturating_sub(1)];
    for coordinate in wanted.into_iter().chain([last]).map(i64::from) {
        let mut next = shown.last().map_or(0, |&last| i64::from(last) + 1);
        if is_folded && coordinate - next > 4 {
            next = coordinate - 1 - (coordinate - 1 - next) % 2;
        }
        shown.extend((next..=coordinate + 1).filter_map(|it| i32::try_from(it).ok()));
        if shown.len() >= most {
            break;
        }
    }
    shown.truncate(most);
    shown
}

fn folds(axis: &[i32]) -> impl Iterator<Item = usize> {
    (1..axis.len()).filter(|&at| axis[at - 1] + 1 != axis[at])
}

fn digits(axis: &[i32]) -> f32 {
    [axis.first(), axis.last()].into_iter().flatten().map(|it| it.to_string().len()).max().unwrap_or(1) as f32
}

/// The places and coordinates to number, where a number takes `room`: all, or round ones and those at folds.
fn numbered(axis: &[i32], room: f32) -> impl Iterator<Item = (i32, i32)> {
    let is_folded = folds(axis).next().is_some();
    let step = [1, 5, 10].into_iter().find(|&step| room <= (step * SIDE) as f32).unwrap_or(20);
    let mut free = f32::MIN;
    (0..).step_by(SIDE as usize).zip(axis.iter().copied()).filter(move |&(at, coordinate)| {
        let fits = at as f32 >= free && (is_folded || coordinate % step == 0);
        if fits {
            free = at as f32 + room;
        }
        fits
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_ground_is_folded_and_keeps_its_colours() {
        assert_eq!(axis(vec![3, -1], 99), [-2, -1, 0, 1, 2, 3, 4]);
        assert_eq!(axis(vec![0, 1001, 2001], 99), [-1, 0, 1, 1000, 1001, 1002, 1999, 2000, 2001, 2002]);
        assert_eq!(axis(vec![i32::MIN, i32::MAX], 99).len(), 4);
        assert_eq!(axis((0..500).collect(), 4), [-1, 0, 1, 2]);
    }
}
