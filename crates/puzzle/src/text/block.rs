//! The lines of one puzzle, sorted into keys, map and floor.

use super::error::ReadError;
use super::guess::{margin, title};
use super::keys;
use super::line::TextLine;
use super::notation::excerpt;

/// A line takes far more memory than its text. The longest list of blobs, one to a line, needs fewer.
const MAX_LINES: usize = 200_000;
/// So does a list. One that names every square of the largest room is shorter.
const MAX_VALUE_KIB: usize = 1024;

/// The lines of one puzzle, not yet sorted.
pub(super) struct Passage<'a> {
    /// Where it starts, title and all.
    pub(super) number: usize,
    /// Its `name:`, or else its title; empty with neither.
    pub(super) name: &'a str,
    /// Those that say something, but for titles.
    pub(super) lines: Vec<TextLine<'a>>,
    blanks: Vec<TextLine<'a>>,
}

impl<'a> Passage<'a> {
    /// Uses up the lines, even if they are too many to keep.
    pub(super) fn gather(mut all: impl Iterator<Item = TextLine<'a>>) -> Result<Self, ReadError> {
        let mut lines = Vec::new();
        let mut blanks = Vec::new();
        for line in all.by_ref() {
            if !line.is_blank() {
                lines.push(line);
            } else if blanks.len() < MAX_LINES {
                blanks.push(line);
            }
            if lines.len() > MAX_LINES {
                all.for_each(drop);
                return Err(lines[0].error(format!("this puzzle has more than {MAX_LINES} lines")));
            }
        }
        let number = lines.first().map_or(1, |line| line.number);
        let title = title::take(&mut lines);
        let named = lines.iter().filter_map(|line| line.key_and_value()).find(|(key, _)| key == "name");
        let name = named.map(|(_, value)| value.text).or(title).unwrap_or("");
        Ok(Self { number, name, lines, blanks })
    }
}

/// The lines of one puzzle, sorted by what they are. Rows are without their margin.
pub(super) struct Block<'a> {
    /// Where an error that is about no one line points.
    pub(super) first: TextLine<'a>,
    pub(super) keys: Vec<(String, TextLine<'a>)>,
    pub(super) map: Vec<TextLine<'a>>,
    pub(super) floor: Vec<TextLine<'a>>,
    /// The lines that have only spaces beyond the margin.
    pub(super) spaces: Vec<TextLine<'a>>,
}

impl<'a> Block<'a> {
    pub(super) fn sort(passage: &Passage<'a>) -> Result<Self, ReadError> {
        let first = *passage.lines.first().ok_or_else(ReadError::no_puzzle)?;
        let margin = margin::width(&passage.lines);
        let has_spaces = |line: &&TextLine| {
            line.text.get(margin..).is_some_and(|rest| !rest.is_empty() && rest.chars().all(|c| c == ' '))
        };
        let spaces =
            passage.blanks.iter().filter(has_spaces).map(|line| line.without_first(margin)).collect();
        let mut block = Self { first, keys: Vec::new(), map: Vec::new(), floor: Vec::new(), spaces };
        let mut is_in_floor = false;
        for &line in &passage.lines {
            if let Some((key, value)) = line.key_and_value() {
                block.admit(&key, value)?;
                if key == "map" || key == "floor" {
                    is_in_floor = key == "floor";
                }
                block.keys.push((key, value));
            } else if title::lacks_colon(line.text) {
                return Err(
                    line.error("is this a key or a title? Write it as in goal: clear, or name: My room")
                );
            } else if is_in_floor {
                block.floor.push(line.without_first(margin));
            } else {
                block.map.push(line.without_first(margin));
            }
        }
        Ok(block)
    }

    fn admit(&self, key: &str, value: TextLine) -> Result<(), ReadError> {
        if !keys::is_known(key) {
            return Err(value.error(format!(
                "unknown key \"{}\"; the keys are {}. Put name: before a title with a colon",
                excerpt(key),
                keys::listed()
            )));
        }
        if self.value(key).is_some() || (key == "map" && !self.map.is_empty()) {
            return Err(value.error(format!("a second {key} in one puzzle; is a --- missing?")));
        }
        if (key == "map" || key == "floor") && !value.text.is_empty() {
            return Err(value.error(format!("the rows of the {key} start on the next line")));
        }
        Ok(())
    }

    pub(super) fn value(&self, wanted: &str) -> Option<TextLine<'a>> {
        self.keys.iter().find(|(key, _)| key == wanted).map(|(_, value)| *value)
    }

    /// Whether the key has this value, in either case.
    pub(super) fn says(&self, key: &str, word: &str) -> bool {
        self.value(key).is_some_and(|value| value.text.eq_ignore_ascii_case(word))
    }

    /// The line of this key, or else the first.
    pub(super) fn line_of(&self, key: &str) -> TextLine<'a> {
        self.value(key).unwrap_or(self.first)
    }

    pub(super) fn refuse_long_values(&self) -> Result<(), ReadError> {
        match self.keys.iter().find(|(_, value)| value.text.len() > MAX_VALUE_KIB << 10) {
            Some((key, value)) => Err(value.error(format!("{key} is longer than {MAX_VALUE_KIB} KiB"))),
            None => Ok(()),
        }
    }
}
