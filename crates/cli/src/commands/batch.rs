//! `tarstuff batch`

use std::io;
use std::sync::Arc;
use std::time::Instant;

use tarstuff_batch::{Batch, Totals};
use tarstuff_jobs::request::Defaults;
use tarstuff_jobs::words;

use super::{NO_TARSTUFF, shift};
use crate::report::{Exit, Report};
use crate::{args, show};

pub(crate) fn batch(args: &args::Batch, report: &mut Report) -> io::Result<()> {
    let began = Instant::now();
    let batch = Batch {
        paths: args.inputs.paths.clone(),
        selection: args.inputs.choices.selection(),
        out: args.shift.out.clone(),
        certificates: args.certificates.clone(),
        settings: args.search.settings(&Defaults::of_this_machine()),
        deadline: args.shift.total_time.map(|time| began + time),
        stop: Arc::default(),
    };
    let totals = shift::run(&batch, Batch::run, &args.shift, report)?;
    shift::note_errors(&totals, report);
    if totals.feasible + totals.unknown > 0 {
        report.note(Exit::LimitHit);
    }
    if totals.puzzles() == 0 {
        report.warn(NO_TARSTUFF);
    }
    if report.json {
        shift::print_results(&batch.out, report)
    } else {
        report.print(&summary(&batch, &totals, began))
    }
}

fn summary(batch: &Batch, totals: &Totals, began: Instant) -> String {
    let time_taken = shift::time_taken(totals, began.elapsed().as_secs_f64());
    let mut text = format!("{} {time_taken}", words::puzzles(totals.puzzles()));
    for (status, count) in totals.by_status() {
        text += &format!(", {count} {status}");
    }
    text += &format!("\n{}", shift::files(&batch.out));
    if totals.has_uncleared_rooms {
        text += &show::wrap(words::NO_FAULT);
    }
    text
}
