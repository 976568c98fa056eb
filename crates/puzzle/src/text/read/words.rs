//! Reads the value of a key word by word.

use std::fmt::Display;
use std::str::FromStr;

use crate::text::error::ReadError;
use crate::text::line::TextLine;
use crate::text::notation::items;

/// The words of a list, or of one of its entries.
pub(super) struct Words<'a> {
    line: TextLine<'a>,
    words: Vec<String>,
    next: usize,
}

impl<'a> Words<'a> {
    pub(super) fn of(line: TextLine<'a>) -> Self {
        Self { line, words: items(line.text).collect(), next: 0 }
    }

    /// The entries of a list that has `;` between them.
    pub(super) fn entries(line: TextLine<'a>) -> impl Iterator<Item = Self> {
        let entries = line.text.split(';').map(move |text| Self::of(TextLine { text, ..line }));
        entries.filter(|entry| !entry.is_done())
    }

    pub(super) fn is_done(&self) -> bool {
        self.peek().is_none()
    }

    pub(super) fn peek(&self) -> Option<&str> {
        self.words.get(self.next).map(String::as_str)
    }

    pub(super) fn take<T: FromStr<Err: Display>>(&mut self, expected: &str) -> Result<T, ReadError> {
        let Some(word) = self.peek() else {
            return Err(self.error(format!("{expected} is missing at the end of an entry")));
        };
        let taken = word.parse().map_err(|cause| self.error(cause))?;
        self.next += 1;
        Ok(taken)
    }

    /// The next word, if it reads as this.
    pub(super) fn maybe<T: FromStr>(&mut self) -> Option<T> {
        let found = self.peek()?.parse().ok()?;
        self.next += 1;
        Some(found)
    }

    /// The words up to the next square.
    pub(super) fn name(&mut self) -> String {
        let rest = &self.words[self.next..];
        let count = rest.iter().take_while(|word| !word.contains(',')).count();
        self.next += count;
        rest[..count].join(" ")
    }

    pub(super) fn error(&self, cause: impl Display) -> ReadError {
        self.line.error(cause)
    }
}
