//! The results as CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use tarstuff_jobs::draft::Draft;

/// Its rows are numbered from 1.
pub(crate) struct Table {
    writer: csv::Writer<Draft>,
    rows: usize,
}

impl Table {
    pub(crate) fn new(mut file: Draft, headings: &[&str]) -> io::Result<Self> {
        // Without this mark, spreadsheets do not take the text for UTF-8.
        file.write_all("\u{feff}".as_bytes())?;
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(["number"].iter().chain(headings))?;
        Ok(Self { writer, rows: 0 })
    }

    pub(crate) fn add(&mut self, cells: &[String]) -> io::Result<()> {
        self.rows += 1;
        let cells = cells.iter().map(|cell| defused(cell));
        Ok(self.writer.write_record([self.rows.to_string()].into_iter().chain(cells))?)
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.writer.into_inner().map_err(|error| error.into_error())?.finish()
    }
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
