//! What all text forms share: decoding files, quoting users' words, and splitting lists.

use crate::ReadError;

/// Text that is not the square, goal or step that was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{found}\" is not {expected}")]
pub struct NotationError {
    found: String,
    expected: &'static str,
}

impl NotationError {
    pub(crate) fn new(found: &str, expected: &'static str) -> Self {
        Self { found: excerpt(found), expected }
    }
}

/// The text with everything that could steer a terminal written as an escape, such as `\u{1b}`.
pub fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    text.chars().for_each(|c| if steers(c) { safe.extend(c.escape_default()) } else { safe.push(c) });
    safe
}

/// The start of a user's text, short and safe enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// Decodes a file as editors save it: UTF-8, or UTF-16 with a byte-order mark. Lines end in `\n`.
///
/// Given a `Vec` of clean UTF-8, it makes no copy.
pub fn decode_text(bytes: impl Into<Vec<u8>>) -> Result<String, ReadError> {
    let bytes = bytes.into();
    let mut text = match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
            ReadError::on_line(line, "this is not UTF-8 text; save the file as UTF-8")
        })?,
    };
    for (saved, clean) in [("\u{feff}", ""), ("\u{a0}", " "), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(saved) {
            text = text.replace(saved, clean);
        }
    }
    Ok(text)
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ReadError> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    let broken = |text: &str| ReadError::on_line(text.split('\n').count(), "the UTF-16 text is damaged");
    for decoded in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        text.push(decoded.map_err(|_| broken(&text))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(broken(&text)) }
}

/// Splits a list at its spaces, except those inside one item, as in `(3, 4)` or `3,4 + 4,4`.
pub(crate) fn items(text: &str) -> impl Iterator<Item = String> {
    let mut words = text.split_whitespace().peekable();
    std::iter::from_fn(move || {
        let mut item = words.next()?.to_owned();
        while let Some(word) = words.next_if(|word| {
            item.ends_with([',', '(', '+', ':', '/']) || word.starts_with([',', ')', '+', '/'])
        }) {
            item.push_str(word);
        }
        Some(item)
    })
}

/// A puzzle's name has to survive a trip through one line of `.room` text.
pub(crate) fn one_line(name: &str) -> String {
    name.replace(['\n', '\r', '\u{feff}'], " ").trim().to_owned()
}

/// A name in the form we write: "Most Babies" becomes `most-babies`.
pub(crate) fn plain_name(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
}

/// Stores a type in JSON as the text that users type for it.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
