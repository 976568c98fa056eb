//! Phrases that several arguments use.

use std::fmt::Display;

/// The first paragraph that speaks of knots says what they are.
pub(super) const KNOT: &str = "A knot is a point where four squares of one kind meet. A cut undoes the knots of its \
                               square, and a square holds its tarstuff until all its knots are undone.";

/// A longer list ends with how many more there are.
const MOST_LISTED: usize = 8;

pub(super) fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("one {noun}") } else { format!("{count} {noun}s") }
}

/// "1,2 3,4 and 5,6", or with another word for "and". More commas would only confuse.
pub(super) fn listed(items: &[impl Display], and: &str) -> String {
    let mut names: Vec<String> = items.iter().take(MOST_LISTED).map(ToString::to_string).collect();
    if items.len() > MOST_LISTED {
        names.push(format!("{} more", items.len() - MOST_LISTED));
    }
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} {and} {last}", names.join(" ")),
        last => last.unwrap_or_default(),
    }
}
