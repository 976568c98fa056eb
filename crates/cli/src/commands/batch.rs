//! `tarstuff batch`

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::sync::Arc;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use tarstuff_batch::{Batch, News, REPORT, RESULTS, TABLE, Totals, Venue};
use tarstuff_jobs::{Runner, Settings, words};
use tarstuff_puzzle::printable;
use tarstuff_service::Remote;

use super::NO_TARSTUFF;
use crate::args;
use crate::report::{Outcome, Report};
use crate::show::BatchBar;

/// More puzzles are queued than there are workers, so that none waits, and more can join.
const SPARE_PUZZLES: usize = 16;
const TELL_THE_SERVICE_EVERY: Duration = Duration::from_secs(1);

pub(crate) fn batch(args: &args::Batch, report: &mut Report) -> io::Result<()> {
    let (began, options) = (Instant::now(), args.search.options());
    let batch = Batch {
        paths: args.inputs.paths.clone(),
        selection: args.inputs.choices.selection(),
        out: args.out.clone(),
        certificates: args.certificates.clone(),
        settings: Settings::from(&options),
        deadline: args.total_time.map(|time| began + time),
        stop: options.interrupt,
    };
    let remote = args.database.as_deref().map(Remote::connect).transpose().map_err(io::Error::other)?;
    let name = args.out.display().to_string();
    let venue = remote.as_ref().map_or(Venue::ThisMachine, |remote| venue(remote, &name, report));
    let (mut bar, mut is_working, mut told) = (BatchBar::new(), false, began);
    let totals = batch.run(venue, &mut |news| match news {
        News::Progress(progress) => {
            // While it still reads its input, there is nothing to wind up. A second signal ends it at once.
            for signal in [SIGINT, SIGTERM].into_iter().filter(|_| !is_working) {
                _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&batch.stop));
                _ = signal_hook::flag::register(signal, Arc::clone(&batch.stop));
            }
            is_working = true;
            bar.show(progress);
            if told.elapsed() > TELL_THE_SERVICE_EVERY || progress.settled == progress.total {
                remote.iter().for_each(|remote| remote.report(&name, progress.settled, progress.total));
                told = Instant::now();
            }
        }
        News::Warning(warning) => bar.aside(|| report.warn(warning)),
        News::Error(error) => bar.aside(|| report.error(Outcome::Success, error)),
    });
    drop(bar);
    let totals = totals?;
    report.note(outcome(&totals));
    if totals.by_status().next().is_none() {
        report.warn(NO_TARSTUFF);
    }
    if !report.json {
        return report.print(&summary(args, &totals, began));
    }
    BufReader::new(File::open(args.out.join(RESULTS))?)
        .lines()
        .try_for_each(|line| report.print_json_text(&line?))
}

fn venue(remote: &Remote, name: &str, report: &Report) -> Venue {
    let workers = remote.workers().unwrap_or(0);
    if workers == 0 {
        report.warn("the database has no worker yet; start one with `tarstuff worker`");
    }
    let runners = (0..2 * workers + SPARE_PUZZLES).map(|_| Box::new(remote.runner(name)) as Box<dyn Runner>);
    Venue::Elsewhere { runners: runners.collect(), workers }
}

fn outcome(totals: &Totals) -> Outcome {
    match totals {
        Totals { bad: 1.., .. } => Outcome::BadInput,
        Totals { failed: 1.., .. } => Outcome::Wrong,
        Totals { feasible: 0, unknown: 0, .. } => Outcome::Success,
        _ => Outcome::LimitHit,
    }
}

fn summary(args: &args::Batch, totals: &Totals, began: Instant) -> String {
    let all = words::puzzles(totals.by_status().map(|(_, count)| count).sum());
    let counts: Vec<String> =
        totals.by_status().map(|(status, count)| format!(", {count} {status}")).collect();
    let reused =
        if totals.reused > 0 { format!(" ({} from an earlier run)", totals.reused) } else { String::new() };
    let files = [RESULTS, TABLE, REPORT]
        .map(|name| format!("  {}\n", printable(&args.out.join(name).to_string_lossy())));
    format!("{all} in {:.1} s{reused}{}\n{}", began.elapsed().as_secs_f64(), counts.concat(), files.concat())
}
