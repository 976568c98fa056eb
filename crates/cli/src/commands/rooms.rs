//! `tarstuff rooms`

use std::io;

use console::style;
use tarstuff_hold::Hold;
use tarstuff_jobs::files::{Found, open_all};
use tarstuff_jobs::input::BadInput;
use tarstuff_jobs::lines::room_lines;
use tarstuff_puzzle::printable;

use super::NO_TARSTUFF;
use crate::args::Rooms;
use crate::report::{Exit, Report};
use crate::show::Table;

pub(crate) fn rooms(args: &Rooms, report: &mut Report) -> io::Result<()> {
    for Found { label, reader } in open_all(&args.paths, &[".hold"]) {
        let reader = reader.map_err(|cause| BadInput::new(&label, cause));
        match reader.and_then(|reader| Hold::read(reader).map_err(|cause| BadInput::new(&label, cause))) {
            Ok(hold) => list(&label, &hold, args.all_rooms, report)?,
            Err(bad) => report.no_result(Exit::BadInput, &bad)?,
        }
    }
    Ok(())
}

fn list(label: &str, hold: &Hold, wants_all: bool, report: &mut Report) -> io::Result<()> {
    let rooms: Vec<_> = room_lines(label, hold, wants_all).collect();
    if rooms.is_empty() {
        report.warn(format!("{label}: {NO_TARSTUFF}"));
    }
    let mut table = Table::new(&["level", "room"], &["tar", "mud", "gel"]);
    for room in rooms {
        match room {
            Ok(line) if report.json => report.print_json(&line)?,
            Ok(line) => table.add(
                [printable(&line.level), line.room],
                [line.tar, line.mud, line.gel].map(|count| count.to_string()),
            ),
            Err(bad) => report.no_result(Exit::BadInput, &bad)?,
        }
    }
    if table.len() == 0 {
        return Ok(());
    }
    report.print(&format!("{} ({})\n{table}\n", style(printable(hold.name())).bold(), printable(label)))
}
