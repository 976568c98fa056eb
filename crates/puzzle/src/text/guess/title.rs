//! Tells a title above a map from a row with a slip in it, and from a key without its colon.
//!
//! The lists here are frozen. A word or letter added to one would turn a title that people have saved into
//! an error or a row. So they do not follow the keys, goals and symbols that the reader knows.

use crate::text::line::TextLine;
use crate::text::notation::plain_name;

/// Frozen: a line that starts with one of these is a key that lacks its colon.
const FROZEN_KEYS: [&str; 22] = [
    "name",
    "goal",
    "swords",
    "stabs",
    "starts",
    "targets",
    "forbid",
    "solution",
    "game",
    "format",
    "map",
    "floor",
    "blobs",
    "model",
    "facing",
    "max-turns",
    "exits",
    "monsters",
    "arrows",
    "ortho",
    "orbs",
    "plates",
];
/// Frozen: a line that is one of these is a goal that lacks its key.
const FROZEN_GOALS: [&str; 8] =
    ["clear", "uncover", "reach", "most-babies", "least-left", "most-targets", "conquer", "win"];
/// Frozen: the letters of rooms in the cut model and of blobs, which do not make a word.
const FROZEN_LETTERS_OF_CUTS: &str = "TMGXOtmgxo";
/// Frozen: a line with no other letters is a row.
const FROZEN_LETTERS_OF_TURNS: &str = "TMGOxwtupYRBVyrbv";
const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];

/// Takes the titles out of a puzzle's lines, and returns the last. They stand before the first row and `map:`.
pub(in crate::text) fn take<'a>(lines: &mut Vec<TextLine<'a>>) -> Option<&'a str> {
    let mut title = None;
    let mut is_above_map = true;
    lines.retain(|line| {
        if !is_above_map {
            return true;
        }
        if let Some((key, _)) = line.key_and_value() {
            is_above_map = key != "map" && key != "floor";
            return true;
        }
        let bare = line.text.trim();
        let is_underline = title.is_some() && bare.chars().all(|c| c == '=');
        if is_underline {
            return false;
        }
        if is_words(bare) {
            title = Some(bare.trim_matches(['#', '*', ' ']));
            return false;
        }
        is_above_map = false;
        true
    });
    title
}

/// Whether it has a word that no row could have meant, and is not a key or a goal that lacks its colon.
pub(super) fn is_words(text: &str) -> bool {
    let without_heading_mark = text.trim_start_matches('#').strip_prefix(' ').unwrap_or(text);
    let text = without_heading_mark.trim_matches('*');
    has_word(text) && !looks_drawn(text) && !lacks_colon(text)
}

pub(super) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// One foreign letter may be a slip. Two different ones, or one in a capitalised word, are not.
fn is_word(word: &str) -> bool {
    let has_vowel = word.to_lowercase().contains(VOWELS) || !word.is_ascii();
    if !has_vowel || word.chars().count() <= 2 {
        return false;
    }
    let is_foreign = |letter: &char| !FROZEN_LETTERS_OF_CUTS.contains(*letter);
    let mut foreign = word.chars().filter(is_foreign).flat_map(char::to_lowercase);
    let Some(first) = foreign.next() else { return false };
    let is_capitalised = word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
    is_capitalised || foreign.any(|other| other != first)
}

fn looks_drawn(text: &str) -> bool {
    let mut letters = text.chars().filter(|c| c.is_alphabetic());
    let without_full_stops = text.trim_end_matches('.');
    letters.all(|letter| FROZEN_LETTERS_OF_TURNS.contains(letter))
        || ["..", "##", "@"].iter().any(|drawn| without_full_stops.contains(drawn))
        || text.starts_with(['#', '.', '_'])
}

/// Whether it starts with a key, or is a goal.
pub(in crate::text) fn lacks_colon(text: &str) -> bool {
    // Every key and goal has a vowel, which few rows have.
    if !text.to_ascii_lowercase().contains(VOWELS) {
        return false;
    }
    let words = plain_name(&text.replace('=', " "));
    let starts_with =
        |key: &str| words.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
    FROZEN_KEYS.into_iter().any(starts_with) || FROZEN_GOALS.contains(&plain_name(text).as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If this fails, undo the change to the list.
    #[test]
    fn the_lists_are_frozen() {
        let keys = "name goal swords stabs starts targets forbid solution game format map floor blobs \
                    model facing max-turns exits monsters arrows ortho orbs plates";
        assert_eq!(FROZEN_KEYS.join(" "), keys);
        assert_eq!(
            FROZEN_GOALS.join(" "),
            "clear uncover reach most-babies least-left most-targets conquer win"
        );
        assert_eq!(FROZEN_LETTERS_OF_CUTS, "TMGXOtmgxo");
        assert_eq!(FROZEN_LETTERS_OF_TURNS, "TMGOxwtupYRBVyrbv");
    }
}
