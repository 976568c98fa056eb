//! Runs the tries, one in each seat, and commits their results to the journal in groups.

mod attempt;
mod ledger;
mod seats;

use std::io;

use tarstuff_jobs::{Process, Runner};

use self::ledger::Ledger;
use self::seats::Seats;
use crate::batch::{Batch, News, Venue};
use crate::folder::Folder;
use crate::journal::Journal;
use crate::roster::Roster;
use crate::schedule::Schedule;

/// With less than this for each, fewer puzzles run at once.
const LEAST_MEMORY: u64 = 16 << 20;

/// Works until nothing is left to try, or the batch is stopped. Returns how many results were there already.
pub(crate) fn work(
    batch: &Batch,
    venue: Venue,
    folder: &Folder,
    roster: &mut Roster,
    journal: &mut Journal,
    hear: &mut dyn FnMut(News),
) -> io::Result<usize> {
    let settings = batch.settings;
    let mut tell_the_queue = None;
    let (runners, elsewhere) = match venue {
        Venue::Elsewhere { runners, workers, on_progress } => {
            tell_the_queue = Some(on_progress);
            (runners, Some(workers))
        }
        Venue::ThisMachine => {
            let seats = (settings.memory_limit / LEAST_MEMORY).clamp(1, settings.threads as u64);
            ((0..seats).map(|_| Box::new(Process::without_progress()) as Box<dyn Runner>).collect(), None)
        }
    };
    let Roster { spool, entries, latest, failures } = roster;
    let mut schedule = Schedule::new(settings, runners.len(), elsewhere);
    let mut unreadable = 0;
    let mut reused = 0;
    for (at, entry) in entries.iter().enumerate() {
        let earlier = latest[at].map(|(record, _)| record);
        if entry.key.is_none() {
            unreadable += 1;
        } else if earlier.is_some_and(|record| record.is_final(&settings)) {
            reused += 1;
        } else {
            schedule.add(at, earlier);
        }
    }
    let hear = &mut |news| {
        if let (News::Progress(progress), Some(tell)) = (&news, &mut tell_the_queue) {
            tell(*progress);
        }
        hear(news);
    };
    let mut ledger =
        Ledger { settings, folder, journal, latest, failures, settled: unreadable + reused, hear };
    Seats::new(batch, folder, spool, entries, schedule).run(runners, &mut ledger)?;
    Ok(reused)
}
