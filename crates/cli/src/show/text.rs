//! Headings, statuses and paragraphs, and the width of the page.

use console::{Term, style};
use tarstuff_jobs::input::Input;
use tarstuff_jobs::words;
use tarstuff_puzzle::{AnyPuzzle, Status, printable};
use textwrap::{Options, WordSplitter};

/// The columns to fill when the output is not a terminal: enough for a whole room with its cuts.
const PAGE_WIDTH: usize = 120;

pub(super) fn page_width() -> usize {
    Term::stdout().size_checked().map_or(PAGE_WIDTH, |(_, columns)| columns.into())
}

pub(crate) fn heading(input: &Input) -> String {
    let source = if input.puzzle.name().is_empty() {
        String::new()
    } else {
        format!("{}, ", printable(&input.source))
    };
    let after = match input.steps_before {
        0 => String::new(),
        steps => format!(", after step {steps}"),
    };
    format!("{} ({source}goal {}{after})\n\n", style(printable(input.title())).bold(), input.puzzle.goal())
}

pub(crate) fn assumptions(input: &Input) -> String {
    // The turn model is exact, unless it says otherwise.
    let is_exact = matches!(input.puzzle, AnyPuzzle::Turns(_));
    input
        .assumptions
        .iter()
        .filter(|it| !is_exact || **it != Default::default())
        .flat_map(words::assumptions)
        .map(|sentence| wrap(&printable(&sentence)))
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

/// A paragraph, broken into lines. It may quote users, so of its control characters only line breaks stay.
pub(crate) fn wrap(paragraph: &str) -> String {
    let width = page_width().min(PAGE_WIDTH);
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    let lines: Vec<String> = paragraph.split('\n').map(printable).collect();
    textwrap::fill(&lines.join("\n"), options) + "\n"
}
