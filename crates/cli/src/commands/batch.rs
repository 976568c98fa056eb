//! `tarstuff batch`

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::sync::Arc;
use std::time::Instant;

use tarstuff_batch::{Batch, News, REPORT, RESULTS, TABLE, Totals, Venue};
use tarstuff_jobs::os::{self, SecondSignal, Signals};
use tarstuff_jobs::request::Defaults;
use tarstuff_jobs::words;
use tarstuff_puzzle::printable;

use super::NO_TARSTUFF;
use crate::args;
use crate::report::{Exit, Report};
use crate::show::BatchBar;

pub(crate) fn batch(args: &args::Batch, report: &mut Report) -> io::Result<()> {
    let began = Instant::now();
    let batch = Batch {
        paths: args.inputs.paths.clone(),
        selection: args.inputs.choices.selection(),
        out: args.out.clone(),
        certificates: args.certificates.clone(),
        settings: args.search.settings(&Defaults::of_this_machine()),
        deadline: args.total_time.map(|time| began + time),
        stop: Arc::default(),
    };
    let venue = Venue::ThisMachine;
    #[cfg(feature = "service")]
    let venue = match &args.database {
        Some(database) => crate::service::venue(database, args.out.display().to_string(), report)?,
        None => venue,
    };
    let totals = run(&batch, venue, report)?;
    report.note(exit(&totals));
    if totals.puzzles() == 0 {
        report.warn(NO_TARSTUFF);
    }
    if !report.json {
        return report.print(&summary(args, &totals, began));
    }
    for line in BufReader::new(File::open(args.out.join(RESULTS))?).lines() {
        report.print_json_text(&line?)?;
    }
    Ok(())
}

fn run(batch: &Batch, venue: Venue, report: &mut Report) -> io::Result<Totals> {
    let mut bar = BatchBar::new();
    let mut hears_signals = false;
    batch.run(venue, &mut |news| match news {
        News::Progress(progress) => {
            // While it still reads its input, there is nothing to wind up.
            if !hears_signals {
                hears_signals = true;
                _ = os::stop_on(Signals::CtrlCOrTerm, SecondSignal::EndsTheProgram, &batch.stop);
            }
            bar.show(progress);
        }
        News::Warning(warning) => bar.aside(|| report.warn(warning)),
        News::Error(error) => bar.aside(|| report.error(Exit::Success, error)),
    })
}

fn exit(totals: &Totals) -> Exit {
    match totals {
        Totals { bad: 1.., .. } => Exit::BadInput,
        Totals { failed: 1.., .. } => Exit::Wrong,
        Totals { feasible: 0, unknown: 0, .. } => Exit::Success,
        _ => Exit::LimitHit,
    }
}

fn summary(args: &args::Batch, totals: &Totals, began: Instant) -> String {
    let mut text = format!("{} in {:.1} s", words::puzzles(totals.puzzles()), began.elapsed().as_secs_f64());
    if totals.reused > 0 {
        text += &format!(" ({} from an earlier run)", totals.reused);
    }
    for (status, count) in totals.by_status() {
        text += &format!(", {count} {status}");
    }
    text += "\n";
    for name in [RESULTS, TABLE, REPORT] {
        text += &format!("  {}\n", printable(&args.out.join(name).to_string_lossy()));
    }
    text
}
