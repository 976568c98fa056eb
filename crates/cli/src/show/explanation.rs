//! Draws a proof's argument on its room.

use console::style;
use tarstuff_proof::{Explanation, Figure, Places};
use tarstuff_puzzle::{AnyPuzzle, Floor, Room};

use super::blobs;
use super::picture::{Picture, lay_out, legend};
use super::solution::key;
use super::text::{page_width, wrap};

pub(crate) fn explanation(puzzle: &AnyPuzzle, explanation: &Explanation) -> String {
    match puzzle {
        AnyPuzzle::Cuts(puzzle) => on_room(puzzle.room(), explanation),
        AnyPuzzle::Blobs(puzzle) => blobs::why(puzzle, explanation),
        _ => around("", explanation),
    }
}

fn on_room(room: &Room, explanation: &Explanation) -> String {
    let title = format!("Why: {}", explanation.summary);
    let mut picture = marked(Picture::new(room, 2), room, &title, explanation) + &key(&legend(room));
    if room.tarstuff().any(|(square, _)| room[square].floor != Floor::Open) {
        picture +=
            &key(&["A wall or a pit under tarstuff is shown to the left of its letter or mark.".to_owned()]);
    }
    let mut text = around(&picture, explanation);
    for Figure { room, first, last, told, .. } in &explanation.figures {
        let picture = marked(Picture::part(room, *first, *last), room, &told.summary, told);
        text += around(&picture, told).trim_start_matches('\n');
    }
    text
}

fn marked(mut picture: Picture, room: &Room, title: &str, explanation: &Explanation) -> String {
    picture.label_starts(room);
    for marks in &explanation.marks {
        let symbol = marks.symbol;
        match &marks.places {
            Places::Squares(squares) => squares.iter().for_each(|&it| picture.mark(it, symbol)),
            Places::Corners(corners) => corners.iter().for_each(|it| picture.mark_corner(it.0, symbol)),
        }
    }
    lay_out(vec![picture.lines(title)], page_width())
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
