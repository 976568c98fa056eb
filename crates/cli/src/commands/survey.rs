//! `tarstuff survey`

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use console::style;
use tarstuff_batch::{Batch, Overview};
use tarstuff_hold::Hold;
use tarstuff_jobs::lines::Verdict;
use tarstuff_jobs::request::Defaults;
use tarstuff_jobs::words;
use tarstuff_puzzle::printable;

use super::shift;
use crate::args::Survey;
use crate::report::{Exit, Report};
use crate::show::wrap;

/// The report has the rest of a list.
const MOST_LISTED: usize = 12;

pub(crate) fn survey(args: &Survey, report: &mut Report) -> io::Result<()> {
    let began = Instant::now();
    if args.hold.is_dir() {
        return Err(io::Error::other(format!(
            "{}: it is a folder; give one .hold file",
            args.hold.display()
        )));
    }
    let batch = Batch {
        paths: vec![args.hold.clone()],
        selection: args.scope.selection(args.against.as_deref().map(read_hold).transpose()?),
        out: args.shift.out.clone(),
        certificates: None,
        settings: args.limits.search().settings(&Defaults::of_this_machine()),
        deadline: args.shift.total_time.map(|time| began + time),
        stop: Arc::default(),
    };
    let overview = shift::run(&batch, Batch::survey, &args.shift, report)?;
    shift::note_errors(&overview.totals, report);
    if overview.has_fault() {
        report.note(Exit::Wrong);
    }
    if overview.verdicts.keys().any(|verdict| matches!(verdict, Verdict::Open | Verdict::Unsupported)) {
        report.note(Exit::LimitHit);
    }
    if overview.totals.puzzles() == 0 {
        report.warn("no room has any tarstuff; --all-rooms surveys the others");
    }
    if report.json {
        shift::print_results(&batch.out, report)
    } else if overview.verdicts.is_empty() {
        Ok(())
    } else {
        report.print(&summary(&batch, &overview, began))
    }
}

fn read_hold(path: &Path) -> io::Result<Hold> {
    let hold = File::open(path).and_then(|file| Hold::read(file).map_err(io::Error::other));
    hold.map_err(|cause| io::Error::other(format!("{}: {cause}", path.display())))
}

fn summary(batch: &Batch, overview: &Overview, began: Instant) -> String {
    let rooms = words::count(overview.totals.puzzles() as u32, "room", "rooms");
    let time_taken = shift::time_taken(&overview.totals, began.elapsed().as_secs_f64());
    let mut text = format!("{rooms} {time_taken}: {}\n{}", overview.counts(), shift::files(&batch.out));
    text.extend(overview.doubts().iter().map(|doubt| wrap(doubt)));
    if !overview.changes.is_empty() {
        text += &list("What has changed", &overview.changes);
    }
    let worries: Vec<String> =
        overview.worries.iter().map(|worry| format!("{}: {}", worry.room, worry.text)).collect();
    if worries.is_empty() {
        return format!("{text}\n{}\n", overview.all_clear());
    }
    text + &list("What to worry about, worst first", &worries)
}

fn list(heading: &str, items: &[String]) -> String {
    let mut text = format!("\n{}\n", style(heading).bold());
    for (number, item) in (1..).zip(items.iter().take(MOST_LISTED)) {
        text += &wrap(&format!("{number:2}. {}", printable(item)));
    }
    if items.len() > MOST_LISTED {
        text += &format!("The report has {} more.\n", items.len() - MOST_LISTED);
    }
    text
}
