//! A surveyed room as a row of the table.

use tarstuff_jobs::lines::Line;
use tarstuff_puzzle::printable;

pub(super) const HEADINGS: [&str; 11] =
    ["name", "task", "verdict", "moves", "reason", "caveat", "worries", "notes", "change", "demo", "source"];

pub(super) fn row(line: &Line) -> Vec<String> {
    let cells: [String; HEADINGS.len()] = match line {
        Line::Survey(room) => {
            let findings = |is_worry| {
                let chosen = room.findings.iter().filter(|finding| finding.worry == is_worry);
                Vec::from_iter(chosen.map(|finding| finding.text.as_str())).join(" ")
            };
            [
                room.name.clone(),
                room.task.to_string(),
                room.verdict.to_string(),
                room.win.value.map(|moves| moves.to_string()).unwrap_or_default(),
                room.reason.clone(),
                room.caveat().unwrap_or_default(),
                findings(true),
                findings(false),
                room.change.map(|change| change.to_string()).unwrap_or_default(),
                room.win.demo.clone().unwrap_or_default(),
                room.source.clone(),
            ]
        }
        Line::Error(error) => {
            [&error.name, "", "error", "", &error.error, "", "", "", "", "", &error.source].map(str::to_owned)
        }
        Line::Result(_) | Line::Audit(_) => unreachable!("a survey orders nothing else"),
    };
    cells.iter().map(|cell| printable(cell)).collect()
}
