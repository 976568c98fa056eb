//! A proof in words and marks.

use tarstuff_puzzle::{Corner, Square};

/// A proof in words, with what to draw on the room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The main reason in a few words, such as "value 1: one corner must stay".
    pub summary: String,
    /// The argument, one idea a paragraph.
    pub paragraphs: Vec<String>,
    /// What the paragraphs point at. Where marks overlap, the later one shows.
    pub marks: Vec<Marks>,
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
        Self { summary, paragraphs: vec![paragraph], marks: Vec::new() }
    }

    /// Adds a mark, unless it has nowhere to go.
    pub(super) fn marking(mut self, symbol: char, meaning: &str, places: Places) -> Self {
        if places != Places::Squares(Vec::new()) && places != Places::Corners(Vec::new()) {
            self.marks.push(Marks { symbol, meaning: meaning.to_owned(), places });
        }
        self
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("one {noun}") } else { format!("{count} {noun}s") }
}
