//! What is drawn over a room: a proof's marks, and aids for whoever designs or plays it.

use std::collections::HashSet;

use tarstuff_proof::{Explanation, Figure, Places};
use tarstuff_puzzle::{Corner, Square};

use crate::frame::Frame;
use crate::path::{HALF, Point};
use crate::patterns::Pattern;
use crate::picture::{Detail, Picture, Sequel};
use crate::text::put;

impl Picture {
    /// Adds the marks of a proof, with their meanings in the legend. Its figures become sequels.
    pub fn explain(&mut self, explanation: &Explanation) {
        for marks in &explanation.marks {
            let pattern = Pattern::known(match marks.symbol {
                'o' | 'C' | 'M' => "ring",
                '+' => "plus",
                '=' => "never",
                '~' => "wave",
                '!' => "warning",
                'X' => "no",
                '*' => "stab",
                'L' => "light",
                'D' => "dark",
                _ => "ask",
            });
            match &marks.places {
                Places::Squares(squares) => {
                    self.mark(pattern, squares);
                    self.repeat_underneath(squares);
                }
                Places::Corners(corners) => self.mark_corners(pattern, corners),
            }
            if let Some((_, meaning)) = self.legend.iter_mut().find(|(listed, _)| *listed == pattern) {
                meaning.clone_from(&marks.meaning);
            }
        }
        for Figure { room, first, last, told, .. } in &explanation.figures {
            let mut picture = Self::part(room, Frame::between(*first, *last), Detail::Full);
            picture.explain(told);
            self.sequels.push(Sequel {
                title: told.summary.clone(),
                picture,
                paragraphs: told.paragraphs.clone(),
            });
        }
    }

    /// A mark hides the hint of a wall or a pit, without which a proof may look false. So that goes on its edge.
    fn repeat_underneath(&mut self, marked: &[Square]) {
        let marked: HashSet<&Square> = marked.iter().collect();
        for pattern in ["on-wall", "on-pit"] {
            let hidden =
                self.underneath.iter().filter(|(square, hint)| *hint == pattern && marked.contains(square));
            let points = self.points(hidden.map(|&(square, _)| square));
            self.lay_points(pattern, points, r#"class="underneath" transform="translate(-2.5 3.5)" "#);
        }
    }

    /// Lays a pattern on these squares, in a path of the class `mark-NAME`.
    pub fn mark(&mut self, pattern: &Pattern, squares: &[Square]) {
        let class = format!(r#"class="mark-{}" "#, pattern.name);
        self.lay_points(pattern.name, self.points(squares.iter().copied()), &class);
    }

    /// Lays a pattern on these corners, in a path of the class `mark-NAME`.
    pub fn mark_corners(&mut self, pattern: &Pattern, corners: &[Corner]) {
        let attributes = format!(r#"class="mark-{}" transform="translate({HALF} {HALF})" "#, pattern.name);
        self.lay_points(pattern.name, self.points(corners.iter().map(|corner| corner.0)), &attributes);
    }

    /// Writes a number on a square, in a group of the class `value`.
    pub fn label(&mut self, square: Square, value: i64) {
        let Some(Point { x, y }) = self.frame.point(square).map(Point::centre) else { return };
        let text = if value == 0 { "0".to_owned() } else { format!("{value:+}") };
        // Large rooms are shown small.
        let scale = if self.frame.columns().len() > 20 { 1.4 } else { 0.9 };
        let half = 1.2 * (text.len() - 1) as f32;
        put!(self.body, r#"<g class="value" transform="translate({x} {y}) scale({scale})">"#);
        put!(self.body, r##"<path stroke="#1d2230" stroke-width="6.6" d="M-{half:.1} 0H{half:.1}"/>"##);
        put!(self.body, r##"<path stroke="#fff" stroke-width="5.8" d="M-{half:.1} 0H{half:.1}"/>"##);
        put!(
            self.body,
            r##"<text y="1.5" font-size="4.2" font-weight="bold" fill="#1d2230">{text}</text></g>"##
        );
    }
}
