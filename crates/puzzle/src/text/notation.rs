//! What all text forms share: quoting users' words, and splitting and joining lists.

use std::fmt;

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
    for c in text.chars() {
        if steers(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// The start of a user's text, short and safe enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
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

/// Writes the parts with a separator between them.
pub(crate) fn join(f: &mut fmt::Formatter<'_>, parts: &[impl fmt::Display], between: &str) -> fmt::Result {
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            f.write_str(between)?;
        }
        write!(f, "{part}")?;
    }
    Ok(())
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

/// The choice that is written like this, in either case.
pub(crate) fn one_of<T: fmt::Display>(
    choices: impl IntoIterator<Item = T>,
    text: &str,
    expected: &'static str,
) -> Result<T, NotationError> {
    let found = choices.into_iter().find(|choice| choice.to_string().eq_ignore_ascii_case(text));
    found.ok_or_else(|| NotationError::new(text, expected))
}
