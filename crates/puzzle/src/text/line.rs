//! A line of text that knows its place, so that an error can point at it.

use std::fmt::Display;
use std::str::FromStr;

use super::error::ReadError;
use super::notation::{items, plain_name};
use crate::Square;

/// A line, or the part of it that matters.
#[derive(Clone, Copy)]
pub(super) struct TextLine<'a> {
    pub(super) number: usize,
    /// The characters already dropped from its start.
    pub(super) dropped: usize,
    pub(super) text: &'a str,
}

impl TextLine<'_> {
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub(super) fn is_separator(&self) -> bool {
        let bare = self.text.trim_start();
        bare.len() >= 3 && bare.chars().all(|c| c == '-')
    }

    /// Without its first characters, which must be ASCII.
    pub(super) fn without_first(self, count: usize) -> Self {
        Self { number: self.number, dropped: self.dropped + count, text: &self.text[count..] }
    }

    pub(super) fn key_and_value(self) -> Option<(String, Self)> {
        let (key, value) = self.text.split_once(':')?;
        Some((plain_name(key), Self { text: value.trim(), ..self }))
    }

    pub(super) fn parse<T: FromStr<Err: Display>>(self) -> Result<T, ReadError> {
        self.text.parse().map_err(|cause| self.error(cause))
    }

    pub(super) fn squares(self) -> Result<Vec<Square>, ReadError> {
        items(self.text).map(|item| item.parse().map_err(|cause| self.error(cause))).collect()
    }

    pub(super) fn error(self, cause: impl Display) -> ReadError {
        ReadError::on_line(self.number, cause)
    }

    /// An error about the symbol in column `x` of a map.
    pub(super) fn error_at(self, x: i32, cause: impl Display) -> ReadError {
        ReadError { column: Some(self.dropped + x as usize + 1), ..self.error(cause) }
    }
}

/// The width and height of the picture that these rows make.
pub(super) fn size(rows: &[TextLine]) -> (usize, usize) {
    let width = rows.iter().map(|row| row.text.chars().count()).max();
    (width.unwrap_or(0), rows.len())
}

/// Each symbol of these rows in reading order, with its row and its square.
pub(super) fn symbols<'a>(rows: &[TextLine<'a>]) -> impl Iterator<Item = (TextLine<'a>, Square, char)> {
    (0..).zip(rows).flat_map(|(y, &row)| {
        (0..).zip(row.text.chars()).map(move |(x, symbol)| (row, Square::new(x, y), symbol))
    })
}
