//! Writes the results in input order: as JSON lines, as a table, and as a page.

mod cells;
mod page;
pub(crate) mod pages;
pub(crate) mod table;

use std::io::{self, Write};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use tarstuff_jobs::draft::Draft;
use tarstuff_jobs::input::{BadInput, Input};
use tarstuff_jobs::lines::{ErrorLine, Line, ResultLine};

use self::cells::Cells;
use self::page::Page;
use self::table::Table;
use crate::folder::{Folder, RESULTS, TABLE};
use crate::journal::Journal;
use crate::record::Stamped;
use crate::roster::Roster;
use crate::totals::Totals;
use crate::tried::Tried;

/// So many puzzles are prepared side by side, and then written in order.
const AT_ONCE: usize = 64;

/// What one puzzle adds to each of the three files.
struct Prepared {
    json: String,
    cells: Vec<String>,
    article: Vec<u8>,
    is_no_fault: bool,
}

pub(crate) fn write(
    folder: &Folder,
    roster: &Roster,
    journal: Journal,
    totals: &mut Totals,
    threads: usize,
) -> io::Result<()> {
    let draft = |name| Draft::new(folder.path.join(name));
    let mut results = draft(RESULTS)?;
    let mut table = Table::new(draft(TABLE)?, &Cells::HEADINGS)?;
    let mut page = Page::new(folder, totals);
    let pool =
        ThreadPoolBuilder::new().num_threads(threads.min(AT_ONCE)).build().map_err(io::Error::other)?;
    let total = roster.entries.len();
    for first in (0..total).step_by(AT_ONCE) {
        let prepare = |at: usize| -> io::Result<Prepared> {
            let input = roster.spool.input(roster.entries[at].span)?;
            let mut stamped = final_line::<ResultLine>(folder, &journal, roster, at, &input)?;
            let cells = Cells::of(&stamped.line);
            Ok(Prepared {
                is_no_fault: matches!(&stamped.line, Line::Result(result) if result.is_no_fault()),
                json: stamped.seal()?,
                cells: cells.row(),
                article: page.article(input.as_ref().ok(), &stamped.line, &cells)?,
            })
        };
        let group = first..total.min(first + AT_ONCE);
        let group: Vec<Prepared> =
            pool.install(|| group.into_par_iter().map(prepare).collect::<io::Result<_>>())?;
        for prepared in group {
            writeln!(results, "{}", prepared.json)?;
            table.add(&prepared.cells)?;
            page.add(&prepared.article)?;
            totals.has_uncleared_rooms |= prepared.is_no_fault;
        }
    }
    journal.close(results)?;
    page.finish()?;
    // Last, since a spreadsheet may have it open, and that should cost nothing else.
    table.finish()
}

pub(crate) fn final_line<L: Tried>(
    folder: &Folder,
    journal: &Journal,
    roster: &Roster,
    at: usize,
    input: &Result<Input, BadInput>,
) -> io::Result<Stamped<Line>> {
    let input = match input {
        Ok(input) => input,
        Err(bad) => return Ok(Stamped::without_result(Line::Error(ErrorLine::new(bad)))),
    };
    let name = input.puzzle.name();
    let (Some(key), Some((_, bookmark))) = (roster.entries[at].key, roster.latest[at]) else {
        return Ok(Stamped::without_result(match roster.failures.get(&at) {
            Some(message) => Line::Error(ErrorLine::of(name, &input.source, message.clone())),
            None => L::untried(input).into(),
        }));
    };
    let mut stamped: Stamped<L> = journal.line(bookmark)?;
    // The puzzle may have moved in its file, and the folder on the disk.
    stamped.line.update(input);
    if let Some(path) = stamped.line.certificate() {
        *path = folder.certificate(&key.stem(name)).display().to_string();
    }
    Ok(stamped.into_any())
}
