//! Draws blobs, their pokes, and the argument about them.

use std::collections::BTreeMap;

use console::{Style, style};
use tarstuff_jobs::words;
use tarstuff_proof::blobs::Replay;
use tarstuff_proof::{Explanation, Places};
use tarstuff_puzzle::{Action, BlobPuzzle, Solution, Square, Step};

use super::explanation;
use super::picture::lay_out;
use super::text::page_width;

/// A taller picture scrolls the answer out of sight.
const MAX_ROWS: i32 = 100;
/// A longer solution is shown by its start.
const MAX_MOVES_SHOWN: usize = 200;
const BLOB: &str = "O";

/// What is written on each square that is not empty.
type Labels = BTreeMap<Square, String>;

/// The blobs at the start, and beside them where the moves poke and what they leave.
pub(crate) fn play(puzzle: &BlobPuzzle, moves: &[Step], left: &[Square]) -> String {
    let pokes = (1..).zip(moves).filter_map(|(number, step)| match step.actions() {
        [Action::Poke(blob)] => Some((*blob, number)),
        _ => None,
    });
    let mut pictures = vec![("The blobs", labels(puzzle.blobs()))];
    if moves.len() < 100 {
        let first_pokes = Vec::from_iter(pokes).into_iter().rev();
        pictures.push((
            "Pokes, by first move",
            first_pokes.map(|(at, number)| (at, format!("{number}"))).collect(),
        ));
    } else if Frame::around(puzzle.blobs().iter().copied()).is_some() {
        pictures.push(("Pokes", pokes.map(|(at, _)| (at, "+".to_owned())).collect()));
    }
    pictures.push(("Left", labels(left)));
    pictures.retain(|(_, labels)| !labels.is_empty());
    draw(puzzle, &pictures)
}

/// The legal moves of a solution, and what they leave.
pub(crate) fn replay(puzzle: &BlobPuzzle, solution: &Solution, played: &Replay) -> String {
    let legal = played.failure.as_ref().map_or(solution.steps().len(), |failure| failure.step - 1);
    play(puzzle, &solution.steps()[..legal], if legal == 0 { &[] } else { &played.left })
}

pub(crate) fn solution(solution: &Solution) -> String {
    let shown: Solution = solution.steps().iter().take(MAX_MOVES_SHOWN).cloned().collect();
    match solution.steps().len() - shown.steps().len() {
        0 if shown.steps().is_empty() => String::new(),
        0 => format!("Solution: {shown}\n"),
        more => format!("Solution: {shown} ... and {more} more, which --json prints\n"),
    }
}

pub(super) fn why(puzzle: &BlobPuzzle, why: &Explanation) -> String {
    let mut marked = labels(puzzle.blobs());
    for marks in &why.marks {
        if let Places::Squares(squares) = &marks.places {
            marked.extend(squares.iter().map(|&square| (square, marks.symbol.to_string())));
        }
    }
    explanation::around(&draw(puzzle, &[(&format!("Why: {}", why.summary), marked)]), why)
}

fn labels(blobs: &[Square]) -> Labels {
    blobs.iter().map(|&blob| (blob, BLOB.to_owned())).collect()
}

/// All pictures show the same part of the grid.
fn draw(puzzle: &BlobPuzzle, pictures: &[(&str, Labels)]) -> String {
    match Frame::around(pictures.iter().flat_map(|(_, labels)| labels.keys().copied())) {
        Some(frame) => {
            lay_out(pictures.iter().map(|(title, it)| frame.lines(title, it)).collect(), page_width())
        }
        None if puzzle.blobs().is_empty() => "There are no blobs.\n\n".to_owned(),
        None => format!("{}, spread too far to draw.\n\n", words::blobs(puzzle.blobs().len())),
    }
}

/// A part of the grid that fits on the page.
struct Frame {
    low: Square,
    high: Square,
    /// The columns that the row numbers take, and those of a square.
    margin: usize,
    cell: usize,
}

impl Frame {
    fn around(mut squares: impl Iterator<Item = Square>) -> Option<Self> {
        let first = squares.next()?;
        let (low, high) = squares.fold((first, first), |(low, high), Square { x, y }| {
            (Square::new(low.x.min(x), low.y.min(y)), Square::new(high.x.max(x), high.y.max(y)))
        });
        let margin = 1 + low.y.to_string().len().max(high.y.to_string().len());
        let room = page_width().saturating_sub(margin) / (1 + high.x.abs_diff(low.x) as usize);
        let cell = if high.x - low.x < 16 { room.min(3) } else { room.min(2) };
        (cell > 0 && high.y - low.y < MAX_ROWS).then_some(Self { low, high, margin, cell })
    }

    fn lines(&self, title: &str, labels: &Labels) -> Vec<String> {
        let Self { low, high, margin, cell } = *self;
        let square = |square| match labels.get(&square).map(String::as_str) {
            None => Style::new().dim().apply_to(format!("{:>cell$}", ".")),
            Some(BLOB) => Style::new().green().bold().apply_to(format!("{BLOB:>cell$}")),
            Some(label) if label.len() > cell => Style::new().yellow().apply_to(format!("{:>cell$}", "+")),
            Some(label) => Style::new().yellow().bold().apply_to(format!("{label:>cell$}")),
        };
        let rows = (low.y..=high.y).map(|y| {
            let squares: String = (low.x..=high.x).map(|x| square(Square::new(x, y)).to_string()).collect();
            format!("{}{squares}", style(format!("{y:>margin$}")).dim())
        });
        [style(title).bold().to_string(), style(self.ruler()).dim().to_string()]
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// Each number ends over its column. Where numbers would touch, only round ones are given.
    fn ruler(&self) -> String {
        let widest = self.low.x.to_string().len().max(self.high.x.to_string().len());
        let step = [1, 5, 10].into_iter().find(|&step| widest < step as usize * self.cell).unwrap_or(20);
        let mut ruler = String::new();
        for (column, x) in (1..).zip(self.low.x..=self.high.x) {
            let room = (self.margin + column * self.cell).saturating_sub(ruler.len());
            if (x % step == 0 || x == self.high.x && ruler.is_empty()) && x.to_string().len() < room {
                ruler += &format!("{x:>room$}");
            }
        }
        ruler
    }
}
