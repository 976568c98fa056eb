//! What `batch` and `survey` share: where the work is done, its progress, and the files that it leaves.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use tarstuff_batch::{Batch, News, REPORT, RESULTS, TABLE, Totals, Venue};
use tarstuff_jobs::os::{self, SecondSignal, Signals};
use tarstuff_puzzle::printable;

use crate::args::Shift;
use crate::report::{Exit, Report};
use crate::show::BatchBar;

type Work<T> = fn(&Batch, Venue, &mut dyn FnMut(News)) -> io::Result<T>;

#[cfg_attr(not(feature = "service"), expect(unused_variables, reason = "only a database needs the flags"))]
pub(super) fn run<T>(batch: &Batch, work: Work<T>, shift: &Shift, report: &mut Report) -> io::Result<T> {
    let venue = Venue::ThisMachine;
    #[cfg(feature = "service")]
    let venue = match &shift.database {
        Some(database) => crate::service::venue(database, shift.out.display().to_string(), report)?,
        None => venue,
    };
    let mut bar = BatchBar::new();
    let mut hears_signals = false;
    work(batch, venue, &mut |news| match news {
        News::Progress(progress) => {
            // While it still reads its input, there is nothing to wind up.
            if !hears_signals {
                hears_signals = true;
                _ = os::stop_on(Signals::CtrlCOrTerm, SecondSignal::EndsTheProgram, &batch.stop);
            }
            bar.show(progress);
        }
        News::Warning(warning) => bar.aside(|| report.warn(warning)),
        // An earlier result may stand, so the exit code is left to `note_errors`.
        News::Error(error) => bar.aside(|| report.error(Exit::Success, error)),
    })
}

/// Notes the puzzles that have no result at all.
pub(super) fn note_errors(totals: &Totals, report: &mut Report) {
    if totals.bad > 0 {
        report.note(Exit::BadInput);
    }
    if totals.failed > 0 {
        report.note(Exit::Wrong);
    }
}

pub(super) fn print_results(out: &Path, report: &Report) -> io::Result<()> {
    for line in BufReader::new(File::open(out.join(RESULTS))?).lines() {
        report.print_json_text(&line?)?;
    }
    Ok(())
}

pub(super) fn files(out: &Path) -> String {
    [RESULTS, TABLE, REPORT]
        .map(|name| format!("  {}\n", printable(&out.join(name).to_string_lossy())))
        .concat()
}

pub(super) fn time_taken(totals: &Totals, seconds: f64) -> String {
    match totals.reused {
        0 => format!("in {seconds:.1} s"),
        reused => format!("in {seconds:.1} s ({reused} from an earlier run)"),
    }
}
