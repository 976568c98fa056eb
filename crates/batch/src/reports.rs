//! Writes the results in input order: as JSON lines, as a table, and as a page.

mod page;
mod table;

use std::io::{self, Write};
use std::sync::mpsc;
use std::{panic, thread};

use serde_json::{Value, json};
use tarstuff_jobs::Done;
use tarstuff_jobs::input::{BadInput, Input};
use tarstuff_puzzle::{Status, printable};

use self::page::Page;
use self::table::Table;
use crate::folder::{Draft, Folder, REPORT, RESULTS, TABLE};
use crate::journal::Journal;
use crate::record::{Line, stamp_without_result};
use crate::roster::{Entry, Roster};

/// How many results may wait to be drawn.
const ROWS_AHEAD: usize = 32;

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
            *match entry.latest.map(|(record, _)| record.status) {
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

/// One thread puts the results together while another draws them.
pub(crate) fn write(folder: &Folder, roster: &Roster, journal: Journal) -> io::Result<Totals> {
    let (totals, draft) = (Totals::new(roster), |name| Draft::new(folder.path.join(name)));
    let (mut results, mut table, mut page) =
        (draft(RESULTS)?, Table::new(draft(TABLE)?)?, Page::new(draft(REPORT)?, folder, &totals)?);
    thread::scope(|scope| {
        let (sender, rows) = mpsc::sync_channel::<(Option<Input>, Line)>(ROWS_AHEAD);
        let page = &mut page;
        let drawn =
            scope.spawn(move || rows.iter().try_for_each(|(input, line)| page.add(input.as_ref(), &line)));
        for (at, entry) in roster.entries.iter().enumerate() {
            let input = roster.spool.input(entry.span)?;
            let line = final_line(folder, &journal, entry, &input, roster.failures.get(&at))?;
            serde_json::to_writer(&mut results, &line)?;
            writeln!(results)?;
            table.add(at + 1, &line)?;
            if sender.send((input.ok(), line)).is_err() {
                break;
            }
        }
        drop(sender);
        drawn.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })?;
    journal.close(results)?;
    table.finish()?;
    page.finish().map(|()| totals)
}

fn final_line(
    folder: &Folder,
    journal: &Journal,
    entry: &Entry,
    input: &Result<Input, BadInput>,
    failure: Option<&String>,
) -> io::Result<Line> {
    Ok(match (input, entry.key.zip(entry.latest), failure) {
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
