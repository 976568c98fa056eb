//! A picture, built up layer by layer.

use tarstuff_puzzle::{AnyPuzzle, Colour, Solution, Square};

use crate::path::{SIDE, Spot, rectangles};
use crate::text::put;
use crate::{Frame, Tile};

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
    pub(crate) legend: Vec<(&'static Tile, String)>,
    pub(crate) notes: Vec<String>,
}

/// A small inline `<svg>` of a puzzle, with a dot on each cut or poke. It needs [`shared_defs`] in its page,
/// has no size of its own, and holds no ids and no text.
///
/// [`shared_defs`]: crate::shared_defs
pub fn thumbnail(puzzle: &AnyPuzzle, solution: Option<&Solution>) -> String {
    let Picture { frame, body, .. } = Picture::draw(puzzle, solution, Detail::Thumbnail);
    let (width, height) = frame.size();
    format!(
        r#"<svg viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round">{body}</svg>"#
    )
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
    /// A puzzle before any move.
    pub fn of(puzzle: &AnyPuzzle) -> Self {
        Self::draw(puzzle, None, Detail::Full)
    }

    /// A puzzle with the steps of a solution numbered, up to the first that is illegal.
    pub fn solved(puzzle: &AnyPuzzle, solution: &Solution) -> Self {
        Self::draw(puzzle, Some(solution), Detail::Full)
    }

    pub(crate) fn floor(frame: Frame, detail: Detail) -> Self {
        let (width, height) = frame.size();
        let body = match Square::new(frame.columns()[0], frame.rows()[0]).colour() {
            Colour::Light => format!(r#"<path fill="url(#ts-floor)" d="M0 0h{width}v{height}H0z"/>"#),
            Colour::Dark => format!(
                r#"<path fill="url(#ts-floor)" transform="translate({SIDE})" d="M-{SIDE} 0h{width}v{height}H-{SIDE}z"/>"#
            ),
        };
        Self { frame, detail, body, legend: Vec::new(), notes: Vec::new() }
    }

    /// The part of the grid that it shows.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Each tile that it uses, but the floor, and what that means here.
    pub fn legend(&self) -> impl Iterator<Item = (&'static Tile, &str)> {
        self.legend.iter().map(|(tile, meaning)| (*tile, meaning.as_str()))
    }

    /// Sentences about what it leaves out.
    pub fn notes(&self) -> &[String] {
        &self.notes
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
        let ((left, top), (width, height)) = (self.frame.margins(), self.frame.size());
        (-left, -top, left + width + 2, top + height + 2)
    }

    pub(crate) fn with_rulers(&self) -> String {
        let (rulers, body, (width, height)) = (self.frame.rulers(), &self.body, self.frame.size());
        let border = format!(
            r##"<path fill="none" stroke="#8a8f9c" stroke-width=".3" d="M0 0h{width}v{height}H0z"/>"##
        );
        format!(
            r#"<g {FONT} text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">{rulers}{border}{body}</g>"#
        )
    }

    pub(crate) fn spots(&self, squares: impl IntoIterator<Item = Square>) -> Vec<Spot> {
        squares.into_iter().filter_map(|square| self.frame.spot(square)).collect()
    }

    /// Lays a tile on each of these squares.
    pub(crate) fn lay(&mut self, tile: &str, squares: impl IntoIterator<Item = Square>) {
        self.lay_spots(tile, self.spots(squares), "");
    }

    /// `attributes` is empty or ends with a space.
    pub(crate) fn lay_spots(&mut self, tile: &str, spots: Vec<Spot>, attributes: &str) {
        if !spots.is_empty() {
            put!(self.body, r#"<path {attributes}fill="url(#ts-{tile})" d="{}"/>"#, rectangles(spots));
            self.list(tile);
        }
    }

    pub(crate) fn list(&mut self, name: &str) {
        if self.detail == Detail::Full && self.legend.iter().all(|(tile, _)| tile.name != name) {
            let tile = Tile::known(name);
            self.legend.push((tile, tile.meaning.to_owned()));
        }
    }
}
