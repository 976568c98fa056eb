//! A proof in words and marks.

use tarstuff_puzzle::{Corner, Room, Square};

/// A proof in words, with what to draw on the room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The main reason in a few words, such as "3,1 and 7,4 cannot both be freed".
    pub summary: String,
    /// The argument, one idea a paragraph.
    pub paragraphs: Vec<String>,
    /// What the paragraphs point at. Where marks overlap, the later one shows.
    pub marks: Vec<Marks>,
    /// Further pictures, which follow the paragraphs.
    pub figures: Vec<Figure>,
}

/// A picture of a part of the room, such as one case of an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// The room, without the blobs that play no part.
    pub room: Room,
    /// The north-west square of the part.
    pub first: Square,
    /// Its south-east square.
    pub last: Square,
    /// Its marks and words. The summary is its title.
    pub told: Explanation,
}

/// Why a part of a room is impossible: a few sentences that end a paragraph, and their pictures.
pub(super) struct Reason {
    pub(super) words: String,
    pub(super) figures: Vec<Figure>,
}

/// Places that are drawn with one symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// The symbol.
    pub symbol: char,
    /// What it stands for, for the legend.
    pub meaning: String,
    /// Where it goes.
    pub places: Places,
}

/// Squares, or the corners between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Places {
    /// Squares.
    Squares(Vec<Square>),
    /// Corners.
    Corners(Vec<Corner>),
}

impl Explanation {
    pub(super) fn new(summary: String, paragraph: String) -> Self {
        Self { summary, paragraphs: vec![paragraph], ..Self::default() }
    }

    /// Adds a mark, unless it has nowhere to go.
    pub(super) fn marking(mut self, symbol: char, meaning: &str, places: Places) -> Self {
        if !places.squares().is_empty() {
            self.marks.push(Marks { symbol, meaning: meaning.to_owned(), places });
        }
        self
    }

    /// Goes on with another argument.
    pub(super) fn append(&mut self, more: Self) {
        if !self.summary.is_empty() {
            self.summary += "; ";
        }
        self.summary += &more.summary;
        self.paragraphs.extend(more.paragraphs);
        self.marks.extend(more.marks);
        self.figures.extend(more.figures);
    }
}

impl Places {
    /// A corner counts as the square that names it.
    pub(super) fn squares(&self) -> Vec<Square> {
        match self {
            Self::Squares(squares) => squares.clone(),
            Self::Corners(corners) => corners.iter().map(|corner| corner.0).collect(),
        }
    }
}
