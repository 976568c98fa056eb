//! Walks a hold's XML one element at a time, and decodes the three sorts of attribute.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use tarstuff_puzzle::turns::Direction;
use tarstuff_puzzle::{Square, printable};

use crate::HoldError;
use crate::inflate::{CUT_OFF, Inflated};
use crate::numbers::{FIRST_FORMAT, orientation};

const MAX_PIECES: usize = 8_000_000;
const MAX_DEPTH: usize = 16;
/// A level's name is repeated in the name of each of its rooms.
const MAX_NAME: usize = 255;

/// One start tag.
pub(crate) struct Element<'a> {
    tag: &'a BytesStart<'a>,
    /// The names of the elements around it, from the root.
    ancestors: &'a [String],
    line: usize,
}

/// Shows every element to `visit`, and reads on to the end so that the file's checksum is tested.
pub(crate) fn for_each_element(
    file: impl Read,
    mut visit: impl FnMut(&Element) -> Result<(), HoldError>,
) -> Result<(), HoldError> {
    let mut reader = Reader::from_reader(BufReader::with_capacity(1 << 16, Inflated::new(file)?));
    let mut buffer = Vec::new();
    let mut ancestors = Vec::new();
    let mut line = 1;
    for _ in 0..MAX_PIECES {
        reader.get_mut().get_mut().start_element();
        match reader.read_event_into(&mut buffer).map_err(|error| HoldError::on_line(line, cause(error)))? {
            Event::Start(_) if ancestors.len() == MAX_DEPTH => {
                return Err(HoldError::on_line(line, format!("elements nest more than {MAX_DEPTH} deep")));
            }
            Event::Start(tag) => {
                visit(&Element { tag: &tag, ancestors: &ancestors, line })?;
                ancestors.push(tag.name().0.chars().take(MAX_NAME).collect());
            }
            Event::Empty(tag) => visit(&Element { tag: &tag, ancestors: &ancestors, line })?,
            Event::End(_) => drop(ancestors.pop()),
            Event::Eof if ancestors.is_empty() => return Ok(()),
            Event::Eof => return Err(HoldError::on_line(line, CUT_OFF)),
            _ => {}
        }
        line += buffer.iter().filter(|&&byte| byte == b'\n').count();
        buffer.clear();
    }
    Err(HoldError::on_line(line, format!("there are more than {MAX_PIECES} tags and texts")))
}

fn cause(error: quick_xml::Error) -> String {
    match error {
        quick_xml::Error::Io(error) => error.to_string(),
        // The parser quotes the file, at any length.
        other => format!("the XML is damaged: {}", shorten(&other.to_string())),
    }
}

fn shorten(text: &str) -> String {
    printable(&text.chars().take(120).collect::<String>())
}

impl Element<'_> {
    pub(crate) fn name(&self) -> &str {
        self.tag.name().0
    }

    pub(crate) fn is_root(&self) -> bool {
        self.ancestors.is_empty()
    }

    pub(crate) fn is_inside(&self, name: &str) -> bool {
        self.ancestors.iter().any(|ancestor| ancestor == name)
    }

    /// The format version that the root gives.
    pub(crate) fn format(&self) -> Result<i64, HoldError> {
        if !matches!(self.name(), "drod" | "flashdrod") {
            return Err(self.error("this is not a hold: its root is not <drod>"));
        }
        if self.has("Version")? { self.number("Version") } else { Ok(FIRST_FORMAT) }
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> HoldError {
        HoldError::on_line(self.line, cause)
    }

    fn value(&self, key: &str) -> Result<Option<Cow<'_, str>>, HoldError> {
        let found = self.tag.try_get_attribute(key).map_err(|error| self.error(cause(error.into())))?;
        Ok(found.map(|attribute| attribute.value))
    }

    pub(crate) fn has(&self, key: &str) -> Result<bool, HoldError> {
        Ok(self.value(key)?.is_some())
    }

    /// A missing number is 0.
    pub(crate) fn number(&self, key: &str) -> Result<i64, HoldError> {
        let Some(text) = self.value(key)? else { return Ok(0) };
        text.trim().parse().map_err(|_| self.error(format!("{key} is \"{}\", not a number", shorten(&text))))
    }

    /// The square in two attributes, which may lie outside the room.
    pub(crate) fn square(&self, x: &str, y: &str) -> Result<Square, HoldError> {
        let coordinate = |key| self.number(key).map(|number| i32::try_from(number).unwrap_or(-1));
        Ok(Square::new(coordinate(x)?, coordinate(y)?))
    }

    /// `None` for the game's "no direction".
    pub(crate) fn facing(&self, key: &str) -> Result<Option<Direction>, HoldError> {
        let number = self.number(key)?;
        Ok(Direction::ALL.into_iter().find(|&direction| orientation(direction) == number))
    }

    /// The attribute as it stands, or nothing.
    pub(crate) fn raw(&self, key: &str) -> Result<String, HoldError> {
        Ok(self.value(key)?.unwrap_or_default().into_owned())
    }

    /// Missing bytes are empty.
    pub(crate) fn bytes(&self, key: &str) -> Result<Vec<u8>, HoldError> {
        let text = self.value(key)?.unwrap_or_default();
        BASE64_STANDARD.decode(text.as_bytes()).map_err(|_| self.error(format!("{key} is not Base64")))
    }

    /// A name, on one line.
    pub(crate) fn text(&self, key: &str) -> Result<String, HoldError> {
        let bytes = self.bytes(key)?;
        let units: Vec<u16> =
            bytes.as_chunks().0.iter().take(MAX_NAME).map(|&pair| u16::from_le_bytes(pair)).collect();
        Ok(String::from_utf16_lossy(&units).replace(['\r', '\n'], " "))
    }
}
