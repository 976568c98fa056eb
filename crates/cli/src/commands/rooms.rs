//! `tarstuff rooms`

use std::io;

use console::style;
use serde::Serialize;
use tarstuff_hold::Hold;
use tarstuff_puzzle::printable;

use super::NO_TARSTUFF;
use crate::args::Rooms;
use crate::files::{Found, open_all};
use crate::input::{BadInput, counts, tarstuff_rooms};
use crate::report::{Outcome, Report};
use crate::show::Table;

#[derive(Serialize)]
struct RoomLine<'a> {
    level: &'a str,
    room: &'a str,
    tar: usize,
    mud: usize,
    gel: usize,
    source: &'a str,
}

pub(crate) fn rooms(args: &Rooms, report: &mut Report) -> io::Result<()> {
    for Found { label, reader } in open_all(&args.paths, &[".hold"]) {
        let reader = reader.map_err(|cause| BadInput::new(&label, cause));
        match reader.and_then(|reader| Hold::read(reader).map_err(|cause| BadInput::new(&label, cause))) {
            Ok(hold) => list(&label, &hold, report)?,
            Err(bad) => report.no_result(Outcome::BadInput, &bad)?,
        }
    }
    Ok(())
}

fn list(label: &str, hold: &Hold, report: &mut Report) -> io::Result<()> {
    let rooms: Vec<_> = tarstuff_rooms(label, hold).collect();
    if rooms.is_empty() {
        report.warn(format!("{label}: {NO_TARSTUFF}"));
    }
    let mut table = Table::new(&["level", "room"], &["tar", "mud", "gel"]);
    for (source, room) in &rooms {
        let (level, position) = (room.level(), room.position());
        match counts(*room) {
            Ok([tar, mud, gel]) if report.json => {
                report.print_json(&RoomLine { level, room: &position, tar, mud, gel, source })?;
            }
            Ok(counts) => table.add([printable(level), position], counts.map(|count| count.to_string())),
            Err(cause) => {
                report.no_result(
                    Outcome::BadInput,
                    &BadInput { name: room.name(), ..BadInput::new(source, cause) },
                )?;
            }
        }
    }
    if table.len() == 0 {
        return Ok(());
    }
    report.print(&format!("{} ({})\n{table}\n", style(printable(hold.name())).bold(), printable(label)))
}
