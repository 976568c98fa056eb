//! Draws a proof's argument on its room.

use console::style;
use tarstuff_proof::{Explanation, Places};
use tarstuff_puzzle::Room;

use super::picture::{Picture, lay_out};
use super::{page_width, wrap};

pub(crate) fn explanation(room: &Room, explanation: &Explanation) -> String {
    let mut picture = Picture::new(room, 2);
    room.starts.iter().for_each(|&start| picture.label(start, "@"));
    let mut legend = String::new();
    for marks in &explanation.marks {
        let symbol = marks.symbol;
        match &marks.places {
            Places::Squares(squares) => squares.iter().for_each(|&it| picture.label(it, &symbol.to_string())),
            Places::Corners(corners) => corners.iter().for_each(|it| picture.mark_corner(it.0, symbol)),
        }
        legend += &format!("  {}  {}\n", style(symbol).bold(), marks.meaning);
    }
    if !legend.is_empty() {
        legend.push('\n');
    }
    let picture = lay_out(vec![picture.lines(&format!("Why: {}", explanation.summary))], page_width());
    let paragraphs: String = explanation.paragraphs.iter().map(|paragraph| wrap(paragraph) + "\n").collect();
    format!("\n{picture}{legend}{paragraphs}")
}
