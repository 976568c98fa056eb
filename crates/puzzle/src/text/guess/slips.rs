//! Names the slips in a typed map that would be misread, or refused for the wrong cause.

use super::title;
use crate::Tile;
use crate::text::error::ReadError;
use crate::text::keys;
use crate::text::line::{TextLine, size};
use crate::text::notation::excerpt;
use crate::turns::Cell;

/// Blank lines are skipped, but a space is floor, so one may have been meant as a row. `spaces` has the
/// lines of nothing but spaces, without the margin.
pub(in crate::text) fn refuse_lost_rows(rows: &[TextLine], spaces: &[TextLine]) -> Result<(), ReadError> {
    let (Some(top), Some(bottom)) = (rows.first(), rows.last()) else { return Ok(()) };
    let gap = rows.windows(2).find(|pair| pair[1].number > pair[0].number + 1);
    if let Some(pair) = gap
        && rows.iter().any(|row| row.text.contains(' '))
    {
        let cause = "is this a row of floor? The map draws floor with spaces; draw it with . instead";
        return Err(ReadError::on_line(pair[0].number + 1, cause));
    }
    let (width, _) = size(rows);
    let may_be_row = |line: &&TextLine| {
        let is_inside = top.number < line.number && line.number < bottom.number;
        is_inside || is_row_at(line, top.number - 1, width)
    };
    ask_about(spaces.iter().find(may_be_row))
}

/// A row of floor under the last one matters only to a player, who could walk on it.
pub(in crate::text) fn refuse_lost_last_row(rows: &[TextLine], spaces: &[TextLine]) -> Result<(), ReadError> {
    let Some(bottom) = rows.last() else { return Ok(()) };
    let (width, _) = size(rows);
    ask_about(spaces.iter().find(|line| is_row_at(line, bottom.number + 1, width)))
}

/// Stray spaces above or below a map are common, and seldom just as wide as it is.
fn is_row_at(spaces: &TextLine, number: usize, width: usize) -> bool {
    spaces.number == number && spaces.text.len() == width
}

fn ask_about(spaces: Option<&TextLine>) -> Result<(), ReadError> {
    match spaces {
        Some(line) => Err(line.error("is this a row of floor? Draw it with . or else delete its spaces")),
        None => Ok(()),
    }
}

/// For rows that were refused: the cause, if they have spaces between all their symbols, as in `T T T`.
pub(in crate::text) fn spaced_out(rows: &[TextLine]) -> Option<ReadError> {
    let mut runs = rows.iter().flat_map(|row| row.text.split(' '));
    if runs.any(|run| run.chars().count() > 1) {
        return None;
    }
    let row = rows.iter().find(|row| row.text.trim().contains(' '))?;
    let closed_up = excerpt(&row.text.replace(' ', ""));
    Some(row.error(format!(
        "there are spaces between the symbols, and a space is a square of floor; write the row as {closed_up}"
    )))
}

/// For a puzzle that was refused: the cause, if a legend or a note stands among its lines.
pub(in crate::text) fn legend(lines: &[TextLine]) -> Option<ReadError> {
    let line = lines.iter().find(|line| is_legend_or_note(**line))?;
    Some(line.error(
        "these words are no row of the map; put ; before each line of a legend or a note, \
         or --- before another puzzle",
    ))
}

fn is_legend_or_note(line: TextLine) -> bool {
    let text = line.text.trim();
    match line.key_and_value() {
        Some((key, _)) if keys::is_known(&key) => false,
        Some((key, _)) => key == "legend" || key == "key" || explains_a_symbol(text),
        None => !text.chars().all(is_symbol) && (explains_a_symbol(text) || title::is_words(text)),
    }
}

/// As `T = tar`, `#: wall` and `@ player` do.
fn explains_a_symbol(text: &str) -> bool {
    let Some(meaning) = text.strip_prefix(is_symbol) else { return false };
    meaning.starts_with([' ', '\t', '=', ':', '-']) && title::has_word(meaning)
}

fn is_symbol(symbol: char) -> bool {
    symbol == '@' || Tile::from_symbol(symbol).is_some() || Cell::from_symbol(symbol).is_some()
}
