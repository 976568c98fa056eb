//! Splits a text into puzzles, and hands each to the reader of its model.

use std::iter;
use std::str::FromStr;

use super::{blobs, cuts, turns};
use crate::text::block::{Block, Passage};
use crate::text::error::ReadError;
use crate::text::guess::{fences, model, slips};
use crate::text::line::TextLine;
use crate::turns::Scene;
use crate::{AnyPuzzle, Model, Overrides, Puzzle, Setup};

/// One puzzle of a file, readable or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its first line, from 1.
    pub line: usize,
    /// Its name; empty if it has none.
    pub name: String,
    /// The puzzle, or why it could not be read.
    pub puzzle: Result<AnyPuzzle, ReadError>,
}

/// Reads every puzzle in a text. A bad one does not affect the others; a text with none is one bad entry.
pub fn read_puzzles(text: &str, overrides: &Overrides) -> Vec<Entry> {
    entries(text, overrides).collect()
}

/// Like [`read_puzzles`], but reads each puzzle only when it is asked for.
pub fn entries(text: &str, overrides: &Overrides) -> impl Iterator<Item = Entry> {
    entries_in(fences::typed_lines(text), overrides)
}

/// Reads the one puzzle of a certificate of format 1, which keeps the meaning that it had when it was made.
pub fn read_as_in_certificates(text: &str) -> Result<AnyPuzzle, ReadError> {
    only_puzzle(fences::certificate_lines(text))
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads text that holds exactly one room.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        match text.parse()? {
            AnyPuzzle::Cuts(puzzle) => Ok(puzzle),
            AnyPuzzle::Blobs(_) => Err(ReadError::on_line(1, "these are blobs; expected a room")),
            AnyPuzzle::Turns(_) => {
                Err(ReadError::on_line(1, "this room is of the turn model; expected the cut model"))
            }
        }
    }
}

impl FromStr for AnyPuzzle {
    type Err = ReadError;

    /// Reads text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        only_puzzle(fences::typed_lines(text))
    }
}

impl FromStr for Setup {
    type Err = ReadError;

    /// Reads the one room of a text as it is drawn, even if it makes no puzzle yet, as in an editor.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let passage = Passage::gather(fences::typed_lines(text))?;
        let setup = read_passage(&passage, cuts::draft)?;
        Ok(Self { name: passage.name.to_owned(), ..setup })
    }
}

/// Reads the one room of a text as it is drawn, even if it makes no puzzle yet, as in an editor. `None` if it is
/// not of the turn model.
pub fn read_unfinished_scene(text: &str) -> Result<Option<Scene>, ReadError> {
    let passage = Passage::gather(fences::typed_lines(text))?;
    read_passage(&passage, |block| {
        block.refuse_long_values()?;
        if model::of_room(block, &Overrides::default())? != Model::Turns {
            return Ok(None);
        }
        let mut scene = turns::scene(block)?;
        passage.name.clone_into(&mut scene.name);
        Ok(Some(scene))
    })
}

fn only_puzzle<'a>(lines: impl Iterator<Item = TextLine<'a>>) -> Result<AnyPuzzle, ReadError> {
    let mut entries: Vec<Entry> = entries_in(lines, &Overrides::default()).take(2).collect();
    match entries.get(1) {
        Some(second) => Err(ReadError::on_line(second.line, "a second puzzle starts here; expected one")),
        None => entries.swap_remove(0).puzzle,
    }
}

/// There is always at least one.
fn entries_in<'a>(
    lines: impl Iterator<Item = TextLine<'a>>,
    overrides: &Overrides,
) -> impl Iterator<Item = Entry> {
    let mut lines = lines.peekable();
    let passages = iter::from_fn(move || {
        lines.peek()?;
        Some(Passage::gather(lines.by_ref().take_while(|line| !line.is_separator())))
    });
    let mut entries = passages.filter_map(|passage| match passage {
        // A heading has nothing but a title.
        Ok(passage) if passage.lines.is_empty() => None,
        Ok(passage) => Some(entry(&passage, overrides)),
        Err(error) => Some(nameless(error)),
    });
    let first = entries.next().unwrap_or_else(|| nameless(ReadError::no_puzzle()));
    iter::once(first).chain(entries)
}

fn nameless(error: ReadError) -> Entry {
    Entry { line: error.line, name: String::new(), puzzle: Err(error) }
}

fn entry(passage: &Passage, overrides: &Overrides) -> Entry {
    let puzzle = read_passage(passage, |block| puzzle(block, overrides));
    Entry {
        line: passage.number,
        name: passage.name.to_owned(),
        puzzle: puzzle.map(|puzzle| puzzle.named(passage.name)),
    }
}

/// A legend upsets the reader in many ways, so if there is one, it is given as the cause.
fn read_passage<T>(passage: &Passage, read: impl Fn(&Block) -> Result<T, ReadError>) -> Result<T, ReadError> {
    let outcome = Block::sort(passage).and_then(|block| read(&block));
    outcome.map_err(|error| slips::legend(&passage.lines).unwrap_or(error))
}

fn puzzle(block: &Block, overrides: &Overrides) -> Result<AnyPuzzle, ReadError> {
    if let Some(format) = block.value("format")
        && format.text != "1"
    {
        return Err(format.error("this version reads only format 1 of .room text"));
    }
    if model::is_blobs(block)? {
        return blobs::puzzle(block, overrides).map(AnyPuzzle::Blobs);
    }
    block.refuse_long_values()?;
    let read = room(block, overrides);
    match &overrides.fallback {
        Some(fallback) if read.is_err() && model::of_room(block, &Overrides::default())? == Model::Turns => {
            room(block, fallback)
        }
        _ => read,
    }
}

fn room(block: &Block, overrides: &Overrides) -> Result<AnyPuzzle, ReadError> {
    match model::of_room(block, overrides)? {
        Model::Cuts => cuts::puzzle(block, overrides).map(AnyPuzzle::Cuts),
        Model::Turns => turns::puzzle(block, overrides).map(AnyPuzzle::Turns),
    }
}
