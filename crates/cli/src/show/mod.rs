//! Text for people. Colour and bars appear only on a terminal.

pub(crate) mod audit;
mod batch;
pub(crate) mod blobs;
mod explanation;
mod picture;
mod progress;
mod solution;
mod summary;
mod table;
pub(crate) mod turns;

use console::{Term, style};
use tarstuff_jobs::input::Input;
use tarstuff_jobs::words;
use tarstuff_puzzle::{AnyPuzzle, Status, printable};

pub(crate) use batch::BatchBar;
pub(crate) use explanation::explanation;
pub(crate) use progress::with_progress;
pub(crate) use solution::{before_and_after, room};
pub(crate) use summary::Summary;
pub(crate) use table::Table;

/// The columns to fill when the output is not a terminal: enough for a whole room with its cuts.
const PAGE_WIDTH: usize = 120;

fn page_width() -> usize {
    Term::stdout().size_checked().map_or(PAGE_WIDTH, |(_, columns)| columns.into())
}

pub(crate) fn heading(input: &Input) -> String {
    let source = if input.puzzle.name().is_empty() {
        String::new()
    } else {
        format!("{}, ", printable(&input.source))
    };
    format!("{} ({source}goal {})\n\n", style(printable(input.title())).bold(), input.puzzle.goal())
}

pub(crate) fn assumptions(input: &Input) -> String {
    // The turn model is exact, unless it says otherwise.
    let is_exact = matches!(input.puzzle, AnyPuzzle::Turns(_));
    input
        .assumptions
        .iter()
        .filter(|it| !is_exact || **it != Default::default())
        .flat_map(words::assumptions)
        .map(|sentence| wrap(&sentence))
        .collect()
}

/// The text in the colour of the status.
pub(crate) fn status(status: Status, text: &str) -> String {
    let text = style(text).bold();
    match status {
        Status::Optimal => text.green(),
        Status::Impossible => text.cyan(),
        Status::Feasible | Status::Unknown => text.yellow(),
    }
    .to_string()
}

/// A paragraph of our own words, broken into lines.
fn wrap(paragraph: &str) -> String {
    let width = page_width().min(PAGE_WIDTH);
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}
