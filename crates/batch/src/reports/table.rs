//! The results as CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use super::text;
use crate::folder::Draft;
use crate::record::Line;

/// Solutions are left out: a spreadsheet reads `3,2` as a number, and cuts long ones short.
const FIELDS: [&str; 13] = [
    "name",
    "source",
    "goal",
    "status",
    "value",
    "bound",
    "seconds",
    "limit",
    "reason",
    "error",
    "assumed",
    "left_out",
    "certificate",
];

pub(super) struct Table(csv::Writer<Draft>);

impl Table {
    pub(super) fn new(mut file: Draft) -> io::Result<Self> {
        // Without this mark, spreadsheets do not take the text for UTF-8.
        file.write_all("\u{feff}".as_bytes())?;
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(["number"].into_iter().chain(FIELDS))?;
        Ok(Self(writer))
    }

    pub(super) fn add(&mut self, cells: &[String]) -> io::Result<()> {
        Ok(self.0.write_record(cells)?)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.0.into_inner().map_err(|error| error.into_error())?.finish()
    }
}

pub(super) fn cells(number: usize, line: &Line) -> Vec<String> {
    let cells = FIELDS.into_iter().map(|field| defused(&text(line, field)));
    [number.to_string()].into_iter().chain(cells).collect()
}

/// Puts a quote before whatever could start a formula, also where semicolons are taken to end a cell.
fn defused(text: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part
            .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive(';').map(defuse).collect()
}
