//! Tells the indentation of a map from floor that is drawn with spaces.

use crate::text::line::TextLine;

/// The spaces before each row that are not floor: those that all rows share alike, or else all lines.
pub(in crate::text) fn width(lines: &[TextLine]) -> usize {
    let mut rows = lines.iter().filter(|line| !line.text.contains(':')).map(indent);
    if let Some(first) = rows.next()
        && rows.all(|other| other == first)
    {
        return first;
    }
    lines.iter().map(indent).min().unwrap_or(0)
}

fn indent(line: &TextLine) -> usize {
    line.text.bytes().take_while(|byte| b" \t".contains(byte)).count()
}
