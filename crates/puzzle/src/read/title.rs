//! Tells a title above a map from a row with a slip in it.

use super::{KEYS, Line, turns};
use crate::text::plain_name;
use crate::{Goal, Tile};

const LETTERS_OF_TURNS: &str = "TMGOxwtupYRBVyrbv";
const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];

/// Takes the titles out of a puzzle's lines, and returns the last. They stand before the first row and `map:`.
pub(super) fn take<'a>(lines: &mut Vec<Line<'a>>) -> Option<&'a str> {
    let (mut title, mut is_above) = (None, true);
    lines.retain(|line| {
        let (bare, key) = (line.text.trim(), line.key_and_value().map(|(key, _)| key));
        let is_underline = title.is_some() && bare.chars().all(|c| c == '=');
        let is_title = is_above && key.is_none() && (is_underline || is_words(bare));
        if is_title && !is_underline {
            title = Some(bare.trim_matches(['#', '*', ' ']));
        }
        is_above &= is_title || key.is_some_and(|key| key != "map" && key != "floor");
        !is_title
    });
    title
}

/// Whether it has a word that no row could have meant, and is not a key or a goal that lacks its colon.
fn is_words(text: &str) -> bool {
    let is_foreign =
        |letter: &char| !letter.eq_ignore_ascii_case(&'o') && Tile::from_symbol(*letter).is_none();
    let is_word = |word: &str| {
        let mut foreign = word.chars().filter(is_foreign).flat_map(char::to_lowercase);
        let is_capitalised =
            word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
        let has_vowel = word.to_lowercase().contains(VOWELS) || !word.is_ascii();
        has_vowel
            && word.chars().count() > 2
            && foreign.next().is_some_and(|first| is_capitalised || foreign.any(|other| other != first))
    };
    let text = text.trim_start_matches('#').strip_prefix(' ').unwrap_or(text).trim_matches('*');
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
        && text.chars().any(|c| c.is_alphabetic() && !LETTERS_OF_TURNS.contains(c))
        && !["..", "##", "@"].iter().any(|drawn| text.trim_end_matches('.').contains(drawn))
        && !text.starts_with(['#', '.', '_'])
        && !lacks_colon(text)
}

/// Whether it starts with a key, or is a goal.
pub(super) fn lacks_colon(text: &str) -> bool {
    // Every key and goal has a vowel, which few rows have.
    if !text.to_ascii_lowercase().contains(VOWELS) {
        return false;
    }
    let plain = plain_name(&text.replace('=', " "));
    let is_key =
        |key: &&str| plain.strip_prefix(*key).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
    KEYS.iter().chain(&turns::KEYS).any(is_key) || text.parse::<Goal>().is_ok()
}
