//! The results as CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use tarstuff_jobs::draft::Draft;

use super::cells::Cells;

/// A heading, and the cell below it.
type Column = (&'static str, fn(&Cells) -> &str);

/// Solutions are left out: a spreadsheet reads `3,2` as a number, and cuts long ones short.
const COLUMNS: [Column; 13] = [
    ("name", |cells| &cells.name),
    ("source", |cells| &cells.source),
    ("goal", |cells| &cells.goal),
    ("status", |cells| &cells.status),
    ("value", |cells| &cells.value),
    ("bound", |cells| &cells.bound),
    ("seconds", |cells| &cells.seconds),
    ("limit", |cells| &cells.limit),
    ("reason", |cells| &cells.reason),
    ("error", |cells| &cells.error),
    ("assumed", |cells| &cells.assumed),
    ("left_out", |cells| &cells.left_out),
    ("certificate", |cells| &cells.certificate),
];

pub(super) struct Table(csv::Writer<Draft>);

impl Table {
    pub(super) fn new(mut file: Draft) -> io::Result<Self> {
        // Without this mark, spreadsheets do not take the text for UTF-8.
        file.write_all("\u{feff}".as_bytes())?;
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(["number"].into_iter().chain(COLUMNS.map(|(heading, _)| heading)))?;
        Ok(Self(writer))
    }

    pub(super) fn add(&mut self, cells: &[String]) -> io::Result<()> {
        Ok(self.0.write_record(cells)?)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.0.into_inner().map_err(|error| error.into_error())?.finish()
    }
}

pub(super) fn row(number: usize, cells: &Cells) -> Vec<String> {
    let mut row = vec![number.to_string()];
    row.extend(COLUMNS.map(|(_, cell)| defused(cell(cells))));
    row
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
