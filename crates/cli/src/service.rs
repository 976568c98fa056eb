//! `tarstuff serve`, `tarstuff worker`, and a batch on their workers.

use std::io;
use std::time::{Duration, Instant};

use tarstuff_batch::{Progress, Venue};
use tarstuff_jobs::Runner;
use tarstuff_service::{GivenFile, Remote};

use crate::args::{Serve, Worker};
use crate::browser;
use crate::report::Report;

/// More puzzles are queued than there are workers, so that none waits, and more can join.
const SPARE_PUZZLES: usize = 16;
const TELL_THE_SERVICE_EVERY: Duration = Duration::from_secs(1);

pub(crate) fn serve(args: &Serve, report: &Report) -> io::Result<()> {
    tarstuff_service::log_to_stderr(args.crew.log);
    let mut server = args.server();
    server.files = GivenFile::read_all(args.open.as_deref().unwrap_or_default(), server.max_body)?;
    let announce = |address| {
        // A server is of use even if nobody reads its output.
        _ = report.print(&format!("Listening on http://{address}\n"));
        if let Some(files) = &args.open {
            browser::open(address, !files.is_empty());
        }
    };
    tarstuff_service::serve(&server, announce).map_err(io::Error::other)
}

pub(crate) fn worker(args: &Worker) -> io::Result<()> {
    tarstuff_service::log_to_stderr(args.crew.log);
    tarstuff_service::work(&args.database, &args.crew.of(Some(args.workers))).map_err(io::Error::other)
}

/// The workers of a job database, which lists the batch under this name.
pub(crate) fn venue(database: &str, name: String, report: &Report) -> io::Result<Venue> {
    let remote = Remote::connect(database).map_err(io::Error::other)?;
    for warning in &remote.warnings {
        report.warn(warning);
    }
    let workers = remote.workers().unwrap_or(0);
    if workers == 0 {
        report.warn("the database has no worker yet; start one with `tarstuff worker`");
    }
    let runner = |_| Box::new(remote.runner(&name)) as Box<dyn Runner>;
    let runners = (0..2 * workers + SPARE_PUZZLES).map(runner).collect();
    let mut told = Instant::now();
    let on_progress = move |Progress { settled, total, .. }| {
        if told.elapsed() > TELL_THE_SERVICE_EVERY || settled == total {
            remote.report(&name, settled, total);
            told = Instant::now();
        }
    };
    Ok(Venue::Elsewhere { runners, workers, on_progress: Box::new(on_progress) })
}
