//! A picture, built up layer by layer.

use std::collections::BTreeMap;

use tarstuff_puzzle::turns::Direction;
use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::{Colour, Square};

use crate::frame::Frame;
use crate::path::{Point, SIDE, rectangles};
use crate::patterns::Pattern;
use crate::text::put;

/// The most squares along a side of a thumbnail of blobs.
const THUMBNAIL_SIDE: usize = 40;
pub(crate) const FONT: &str = r#"font-family="system-ui,'DejaVu Sans',sans-serif""#;

/// How much a picture shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// No rims, numbers or hints of what lies underneath.
    Thumbnail,
    Full,
}

/// A picture of a room or of blobs. A square is 10 units wide, and the first is at the origin.
#[derive(Clone)]
pub struct Picture {
    pub(crate) frame: Frame,
    pub(crate) detail: Detail,
    pub(crate) body: String,
    /// The tiles used, and what each means here.
    pub(crate) legend: Vec<(&'static Pattern, String)>,
    pub(crate) notes: Vec<String>,
    pub(crate) sequels: Vec<Sequel>,
    /// The pattern for each wall or pit under tarstuff.
    pub(crate) underneath: Vec<(Square, &'static str)>,
}

/// A further picture, which a document shows after the first one's caption.
#[derive(Clone)]
pub struct Sequel {
    /// What goes above it.
    pub title: String,
    /// The picture.
    pub picture: Picture,
    /// What goes below it.
    pub paragraphs: Vec<String>,
}

impl Detail {
    pub(crate) fn frame(self, squares: &[Square]) -> Frame {
        match self {
            Self::Thumbnail => Frame::at_most(squares, THUMBNAIL_SIDE),
            Self::Full => Frame::around(squares),
        }
    }
}

impl Picture {
    pub(crate) fn floor(frame: Frame, detail: Detail) -> Self {
        let (width, height) = frame.size();
        let body = match Square::new(frame.columns()[0], frame.rows()[0]).colour() {
            Colour::Light => format!(r#"<path fill="url(#ts-floor)" d="M0 0h{width}v{height}H0z"/>"#),
            Colour::Dark => format!(
                r#"<path fill="url(#ts-floor)" transform="translate({SIDE})" d="M-{SIDE} 0h{width}v{height}H-{SIDE}z"/>"#
            ),
        };
        Self {
            frame,
            detail,
            body,
            legend: Vec::new(),
            notes: Vec::new(),
            sequels: Vec::new(),
            underneath: Vec::new(),
        }
    }

    /// The part of the grid that it shows.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Each pattern that it uses, but the floor, and what that means here.
    pub fn legend(&self) -> impl Iterator<Item = (&'static Pattern, &str)> {
        self.legend.iter().map(|(pattern, meaning)| (*pattern, meaning.as_str()))
    }

    /// Sentences about what it leaves out.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The pictures that go with it.
    pub fn sequels(&self) -> &[Sequel] {
        &self.sequels
    }

    /// An `<svg>` with rulers, for a page that has [`shared_defs`](crate::shared_defs).
    pub fn inline(&self) -> String {
        let (left, top, width, height) = self.bounds();
        let content = self.with_rulers();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}">{content}</svg>"#
        )
    }

    /// Left, top, width and height, rulers included.
    pub(crate) fn bounds(&self) -> (i32, i32, i32, i32) {
        let (left, top) = self.frame.margins();
        let (width, height) = self.frame.size();
        (-left, -top, left + width + 2, top + height + 2)
    }

    pub(crate) fn with_rulers(&self) -> String {
        let rulers = self.frame.rulers();
        let body = &self.body;
        let (width, height) = self.frame.size();
        let border = format!(
            r##"<path fill="none" stroke="#8a8f9c" stroke-width=".3" d="M0 0h{width}v{height}H0z"/>"##
        );
        format!(
            r#"<g {FONT} text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">{rulers}{border}{body}</g>"#
        )
    }

    pub(crate) fn points(&self, squares: impl IntoIterator<Item = Square>) -> Vec<Point> {
        squares.into_iter().filter_map(|square| self.frame.point(square)).collect()
    }

    /// Lays a pattern on each of these squares.
    pub(crate) fn lay(&mut self, pattern: &str, squares: impl IntoIterator<Item = Square>) {
        self.lay_points(pattern, self.points(squares), "");
    }

    /// `attributes` is empty or ends with a space.
    pub(crate) fn lay_points(&mut self, pattern: &str, points: Vec<Point>, attributes: &str) {
        if !points.is_empty() {
            put!(self.body, r#"<path {attributes}fill="url(#ts-{pattern})" d="{}"/>"#, rectangles(points));
            self.list(pattern);
        }
    }

    /// Those that point no way share a path for each picture.
    pub(crate) fn lay_elements(&mut self, elements: impl Iterator<Item = (Square, Element)>) {
        let mut upright: BTreeMap<&str, Vec<Square>> = BTreeMap::new();
        let mut pointing = Vec::new();
        for (square, element) in elements {
            let picture = element.entry().picture;
            match element.pointing() {
                Some(way) => pointing.push((picture, square, way)),
                None => upright.entry(picture).or_default().push(square),
            }
        }
        for (picture, squares) in upright {
            self.lay(picture, squares);
        }
        for (picture, square, way) in pointing {
            self.lay_turned(picture, square, way);
        }
    }

    /// Lays a pattern that is drawn pointing north.
    pub(crate) fn lay_turned(&mut self, pattern: &str, square: Square, way: Direction) {
        if let Some(point) = self.frame.point(square) {
            let Point { x, y } = point.centre();
            self.lay_points(
                pattern,
                vec![point],
                &format!(r#"transform="rotate({} {x} {y})" "#, 45 * way as u32),
            );
        }
    }

    pub(crate) fn list(&mut self, name: &str) {
        if self.detail == Detail::Full && self.legend.iter().all(|(pattern, _)| pattern.name != name) {
            let pattern = Pattern::known(name);
            self.legend.push((pattern, pattern.meaning.to_owned()));
        }
    }
}
