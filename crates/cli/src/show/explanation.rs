//! Draws a proof's argument on its room.

use console::style;
use tarstuff_proof::{Explanation, Places};
use tarstuff_puzzle::{AnyPuzzle, Room};

use super::blobs;
use super::picture::{Picture, lay_out};
use super::signs::PLAYER;
use super::text::{page_width, wrap};

pub(crate) fn explanation(puzzle: &AnyPuzzle, explanation: &Explanation) -> String {
    match puzzle {
        AnyPuzzle::Cuts(puzzle) => on_room(puzzle.room(), explanation),
        AnyPuzzle::Blobs(puzzle) => blobs::why(puzzle, explanation),
        _ => around("", explanation),
    }
}

fn on_room(room: &Room, explanation: &Explanation) -> String {
    let mut picture = Picture::new(room, 2);
    for &start in &room.starts {
        picture.label(start, PLAYER);
    }
    for marks in &explanation.marks {
        let symbol = marks.symbol;
        match &marks.places {
            Places::Squares(squares) => squares.iter().for_each(|&it| picture.label(it, &symbol.to_string())),
            Places::Corners(corners) => corners.iter().for_each(|it| picture.mark_corner(it.0, symbol)),
        }
    }
    around(&lay_out(vec![picture.lines(&format!("Why: {}", explanation.summary))], page_width()), explanation)
}

/// The picture, then its legend and the argument.
pub(super) fn around(picture: &str, explanation: &Explanation) -> String {
    let meanings =
        explanation.marks.iter().map(|it| format!("  {}  {}\n", style(it.symbol).bold(), it.meaning));
    let mut legend: String = meanings.collect();
    if !legend.is_empty() {
        legend.push('\n');
    }
    let paragraphs: String = explanation.paragraphs.iter().map(|paragraph| wrap(paragraph) + "\n").collect();
    format!("\n{picture}{legend}{paragraphs}")
}
