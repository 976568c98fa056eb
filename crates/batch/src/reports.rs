//! Writes the results in input order: as JSON lines, as a table, and as a page.

mod page;
mod table;

use std::io::{self, Write};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde_json::{Value, json};
use tarstuff_jobs::Done;
use tarstuff_jobs::input::{BadInput, Input};
use tarstuff_puzzle::{Status, printable};

use self::page::Page;
use self::table::Table;
use crate::folder::{Draft, Folder, REPORT, RESULTS, TABLE};
use crate::journal::Journal;
use crate::record::{Line, stamp_without_result};
use crate::roster::Roster;

/// So many rows are made side by side, and then written in order.
const ROWS_AT_ONCE: usize = 64;

/// How many puzzles ended in each way.
#[derive(Default)]
pub struct Totals {
    pub optimal: usize,
    pub impossible: usize,
    pub feasible: usize,
    pub unknown: usize,
    /// Those that cannot be read.
    pub bad: usize,
    /// Those on which the solver failed before it had any result.
    pub failed: usize,
    /// Among the others, those that an earlier run had settled.
    pub reused: usize,
}

impl Totals {
    fn new(roster: &Roster) -> Self {
        let mut totals = Self::default();
        for (at, entry) in roster.entries.iter().enumerate() {
            *match roster.latest[at].map(|(record, _)| record.status) {
                Some(Status::Optimal) => &mut totals.optimal,
                Some(Status::Impossible) => &mut totals.impossible,
                Some(Status::Feasible) => &mut totals.feasible,
                None if entry.key.is_none() => &mut totals.bad,
                None if roster.failures.contains_key(&at) => &mut totals.failed,
                Some(Status::Unknown) | None => &mut totals.unknown,
            } += 1;
        }
        totals
    }

    /// Each status that occurs, and how often.
    pub fn by_status(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let counts = [self.optimal, self.impossible, self.feasible, self.unknown, self.bad + self.failed];
        ["optimal", "impossible", "feasible", "unknown", "error"]
            .into_iter()
            .zip(counts)
            .filter(|&(_, count)| count > 0)
    }
}

/// What one puzzle adds to each of the three files.
struct Row {
    json: String,
    cells: Vec<String>,
    article: Vec<u8>,
}

pub(crate) fn write(
    folder: &Folder,
    roster: &Roster,
    journal: Journal,
    threads: usize,
) -> io::Result<Totals> {
    let (totals, draft) = (Totals::new(roster), |name| Draft::new(folder.path.join(name)));
    let (mut results, mut table, mut page) =
        (draft(RESULTS)?, Table::new(draft(TABLE)?)?, Page::new(draft(REPORT)?, folder, &totals)?);
    let pool =
        ThreadPoolBuilder::new().num_threads(threads.min(ROWS_AT_ONCE)).build().map_err(io::Error::other)?;
    let total = roster.entries.len();
    for first in (0..total).step_by(ROWS_AT_ONCE) {
        let row = |at: usize| -> io::Result<Row> {
            let input = roster.spool.input(roster.entries[at].span)?;
            let line = final_line(folder, &journal, roster, at, &input)?;
            Ok(Row {
                json: serde_json::to_string(&line)?,
                cells: table::cells(at + 1, &line),
                article: page.article(input.as_ref().ok(), &line)?,
            })
        };
        let group = first..total.min(first + ROWS_AT_ONCE);
        for row in pool.install(|| group.into_par_iter().map(row).collect::<io::Result<Vec<Row>>>())? {
            writeln!(results, "{}", row.json)?;
            table.add(&row.cells)?;
            page.add(&row.article)?;
        }
    }
    journal.close(results)?;
    table.finish()?;
    page.finish().map(|()| totals)
}

fn final_line(
    folder: &Folder,
    journal: &Journal,
    roster: &Roster,
    at: usize,
    input: &Result<Input, BadInput>,
) -> io::Result<Line> {
    Ok(match (input, roster.entries[at].key.zip(roster.latest[at]), roster.failures.get(&at)) {
        (Ok(input), Some((key, (_, place))), _) => {
            // The puzzle may have moved in its file, and the folder on the disk.
            let mut line = journal.line(place)?;
            line.insert("source".to_owned(), input.source.as_str().into());
            renew_assumptions(&mut line, input);
            if let Some(path) = line.get_mut("certificate").filter(|path| !path.is_null()) {
                *path = folder.certificate(&key.stem(input.puzzle.name())).display().to_string().into();
            }
            line
        }
        (Ok(input), None, None) => without_result(Done::untried(input).line),
        (Ok(input), None, Some(message)) => {
            without_result(Done::refusal(&BadInput { message: message.clone(), ..input.refuse("") }).line)
        }
        (Err(bad), ..) => without_result(Done::refusal(bad).line),
    })
}

fn without_result(mut line: Line) -> Line {
    stamp_without_result(&mut line);
    line
}

/// An edit to a hold may change what is assumed, and leave the puzzle as it was.
fn renew_assumptions(line: &mut Line, input: &Input) {
    for (field, value) in
        json!(input.assumptions.clone().unwrap_or_default()).as_object().into_iter().flatten()
    {
        match input.assumptions {
            Some(_) => line.insert(field.clone(), value.clone()),
            None => line.shift_remove(field),
        };
    }
}

/// A field for people to read. Control characters are spelt out.
fn text(line: &Line, field: &str) -> String {
    match line.get(field) {
        Some(Value::String(text)) => printable(text),
        Some(Value::Array(items)) => {
            printable(&items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("; "))
        }
        Some(Value::Null) | None => String::new(),
        Some(Value::Number(seconds)) if field == "seconds" => {
            format!("{:.3}", seconds.as_f64().unwrap_or(0.0))
        }
        Some(other) => other.to_string(),
    }
}
