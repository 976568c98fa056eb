//! `tarstuff export`

use std::io;

use tarstuff_jobs::input::Input;
use tarstuff_jobs::words;
use tarstuff_puzzle::printable;

use super::export_hold::export_hold;
use super::for_each_input;
use crate::args::Export;
use crate::report::{Exit, Report};

pub(crate) fn export(args: &Export, report: &mut Report) -> io::Result<()> {
    if let Some(path) = &args.out {
        return export_hold(args, path, report);
    }
    let mut selection = args.inputs.choices.selection();
    selection.after = args.after.chosen();
    let mut separator = "";
    for_each_input(&args.inputs.paths, &selection, report, |input, report| match input {
        Ok(input) => {
            let text = format!("{separator}{}", room_text(&input));
            separator = "---\n";
            report.print(&text)
        }
        Err(bad) => report.no_result(Exit::BadInput, &bad),
    })
}

fn room_text(input: &Input) -> String {
    let notes = input.assumptions.iter().flat_map(words::assumptions);
    let comments: String = notes.map(|note| format!("; {}\n", printable(&note))).collect();
    let puzzle = input.puzzle.clone().named(&printable(input.puzzle.name()));
    format!("{comments}{puzzle}")
}
