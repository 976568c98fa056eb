//! The numbers of steps, on their squares.

use std::collections::BTreeMap;

use tarstuff_puzzle::Square;

use crate::path::{Point, dots};
use crate::picture::{Detail, Picture};
use crate::text::put;

/// A larger number does not fit on a square.
const MAX_NUMBER: usize = 999;
/// For numbers of one, two and three digits.
const FONT_SIZES: [f32; 3] = [5.6, 4.8, 3.6];

impl Picture {
    /// Gives each square the first of its numbers.
    pub(crate) fn number(&mut self, numbers: impl Iterator<Item = (Square, usize)>) {
        let mut first = BTreeMap::new();
        for (square, number) in numbers {
            if let Some(point) = self.frame.point(square) {
                first.entry(point).or_insert(number);
            }
        }
        if first.is_empty() {
            return;
        }
        let path = dots(first.keys().copied());
        if self.detail == Detail::Thumbnail {
            return put!(self.body, r##"<path stroke="#ffd23f" stroke-width="4.5" d="{path}"/>"##);
        }
        put!(self.body, r##"<path stroke="#1d2230" stroke-width="8.8" d="{path}"/>"##);
        put!(self.body, r##"<path stroke="#fff3bf" stroke-width="8" d="{path}"/>"##);
        self.body += r##"<g class="numbers" fill="#1d2230" font-weight="bold">"##;
        for (point, number) in first.iter().filter(|(_, number)| **number <= MAX_NUMBER) {
            let Point { x, y } = point.centre();
            let size = FONT_SIZES[number.ilog10() as usize];
            put!(
                self.body,
                r#"<text x="{x}" y="{:.1}" font-size="{size}">{number}</text>"#,
                y as f32 + 0.36 * size
            );
        }
        self.body += "</g>";
        if first.values().any(|&number| number > MAX_NUMBER) {
            self.notes.push(format!("Steps after {MAX_NUMBER} are marked, but not numbered."));
        }
    }
}
