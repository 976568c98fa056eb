//! Writes what a survey found: its lines, their demos, a table, and a report that opens with the worries.

mod demos;
mod maps;
mod overview;
mod page;
mod table;

use std::io::{self, Write};

use tarstuff_jobs::draft::Draft;
use tarstuff_jobs::lines::{Line, SurveyLine};

use self::demos::Demos;
pub use self::overview::{Overview, Worry};
use crate::folder::{Folder, RESULTS, TABLE};
use crate::journal::Journal;
use crate::reports::final_line;
use crate::reports::table::Table;
use crate::roster::Roster;
use crate::totals::Totals;

/// A room's line, and where the room lies: its level's id, and its offset there.
struct Entry {
    line: Line,
    place: Option<(i64, (i64, i64))>,
}

pub(crate) fn write(
    folder: &Folder,
    roster: &Roster,
    journal: Journal,
    totals: Totals,
) -> io::Result<Overview> {
    let mut results = Draft::new(folder.path.join(RESULTS))?;
    let mut table = Table::new(Draft::new(folder.path.join(TABLE))?, &table::HEADINGS)?;
    let mut demos = Demos::new(folder)?;
    let mut atlas = None;
    let mut entries = Vec::new();
    for (at, entry) in roster.entries.iter().enumerate() {
        let input = roster.spool.input(entry.span)?;
        let mut stamped = final_line::<SurveyLine>(folder, &journal, roster, at, &input)?;
        let dossier = input.as_ref().ok().and_then(|input| input.dossier.as_deref());
        if let (Line::Survey(room), Ok(input), Some(dossier)) = (&mut stamped.line, &input, dossier) {
            demos.write(room, &input.puzzle, dossier)?;
            room.cite_certificate();
        }
        writeln!(results, "{}", stamped.seal()?)?;
        table.add(&table::row(&stamped.line))?;
        atlas = atlas.or_else(|| dossier?.atlas.clone());
        entries.push(Entry { line: stamped.line, place: dossier.map(|it| (it.level_id, it.offset)) });
    }
    demos.finish()?;
    journal.close(results)?;
    let atlas = atlas.unwrap_or_default();
    let overview = Overview::new(&entries, &atlas, totals);
    page::write(folder, roster, &entries, &atlas, &overview)?;
    // Last, since a spreadsheet may have it open, and that should cost nothing else.
    table.finish()?;
    Ok(overview)
}
