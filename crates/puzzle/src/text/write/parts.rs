//! The parts that clean text is made of.

use std::fmt::{self, Display};

use crate::Square;
use crate::text::notation::join;

/// Writes nothing for an empty name.
pub(super) fn name(f: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
    if name.is_empty() { Ok(()) } else { writeln!(f, "name: {name}") }
}

/// Writes nothing without a value.
pub(super) fn optional(f: &mut fmt::Formatter<'_>, key: &str, value: Option<impl Display>) -> fmt::Result {
    match value {
        Some(value) => writeln!(f, "{key}: {value}"),
        None => Ok(()),
    }
}

/// Writes nothing for an empty list.
pub(super) fn list(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    between: &str,
    entries: impl IntoIterator<Item: Display>,
) -> fmt::Result {
    let entries = Vec::from_iter(entries);
    if entries.is_empty() {
        return Ok(());
    }
    write!(f, "{key}: ")?;
    join(f, &entries, between)?;
    writeln!(f)
}

/// A map or a floor. It asks for the symbols in reading order.
pub(super) fn layer(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    (width, height): (usize, usize),
    mut symbol: impl FnMut(Square) -> char,
) -> fmt::Result {
    writeln!(f, "{key}:")?;
    for y in 0..height as i32 {
        let row: String = (0..width as i32).map(|x| symbol(Square::new(x, y))).collect();
        writeln!(f, "{row}")?;
    }
    Ok(())
}
