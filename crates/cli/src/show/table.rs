//! Columns of words followed by columns of numbers.

use std::fmt;

use console::{Alignment, measure_text_width, pad_str, style};

/// A longer cell sticks out of its column, so that one long name does not widen every row.
const MAX_COLUMN: usize = 60;

pub(crate) struct Table {
    word_columns: usize,
    /// The first row holds the headings.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new(words: &[&str], numbers: &[&str]) -> Self {
        let headings = words.iter().chain(numbers).map(|heading| style(heading).bold().to_string());
        Self { word_columns: words.len(), rows: vec![headings.collect()] }
    }

    pub(crate) fn add(
        &mut self,
        words: impl IntoIterator<Item = String>,
        numbers: impl IntoIterator<Item = String>,
    ) {
        self.rows.push(words.into_iter().chain(numbers).collect());
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len() - 1
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|it: &String| measure_text_width(it)).max()
        };
        let widths: Vec<usize> = (0..).map_while(widest).collect();
        for row in &self.rows {
            let cells = row.iter().enumerate().map(|(column, cell)| {
                let side = if column < self.word_columns { Alignment::Left } else { Alignment::Right };
                pad_str(cell, widths[column].min(MAX_COLUMN), side, None)
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
