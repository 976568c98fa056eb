//! Runs the tries, one in each seat, and commits their results to the journal in groups.

mod attempt;

use std::fs;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use tarstuff_jobs::{Process, Runner};

use self::attempt::{Attempt, Ended, Kept};
use crate::folder::Folder;
use crate::journal::Journal;
use crate::roster::{Entry, Roster, Spool};
use crate::schedule::{Schedule, Try};
use crate::{Batch, News, Progress, Venue};

/// With less than this for each, fewer puzzles run at once.
const LEAST_MEMORY: u64 = 16 << 20;
const COMMIT_EVERY: Duration = Duration::from_millis(200);
/// What a puzzle's row in the reports takes, for ending on time.
const REPORTING: Duration = Duration::from_micros(100);
/// The share of the time left that a try may use. The rest is for checking and writing what it found.
const BEFORE_WINDING_UP: f64 = 0.9;

struct Shift<'a> {
    batch: &'a Batch,
    folder: &'a Folder,
    spool: &'a Spool,
    entries: &'a [Entry],
    deadline: Option<Instant>,
    stop: AtomicBool,
    desk: Mutex<Desk>,
    seat_freed: Condvar,
    seat_left: Condvar,
}

/// What the seats leave for the thread that commits.
struct Desk {
    schedule: Schedule,
    seated: usize,
    ended: Vec<(usize, Ended)>,
    warnings: Vec<String>,
    error: Option<io::Error>,
}

/// Works until nothing is left to try, or the batch is stopped. Returns how many results were there already.
pub(crate) fn work(
    batch: &Batch,
    venue: Venue,
    folder: &Folder,
    roster: &mut Roster,
    journal: &mut Journal,
    hear: &mut dyn FnMut(News),
) -> io::Result<usize> {
    let (settings, Roster { spool, entries, latest, failures }) = (batch.settings, roster);
    let (runners, elsewhere) = match venue {
        Venue::Elsewhere { runners, workers } => (runners, Some(workers)),
        Venue::ThisMachine => {
            let seats = (settings.memory_limit / LEAST_MEMORY).clamp(1, settings.threads as u64);
            ((0..seats).map(|_| Box::new(Process::without_progress()) as Box<dyn Runner>).collect(), None)
        }
    };
    let (mut schedule, total) = (Schedule::new(settings, runners.len(), elsewhere), entries.len());
    let (mut settled, mut reused) = (total, 0);
    for at in (0..total).filter(|&at| entries[at].key.is_some()) {
        let earlier = latest[at].map(|(record, _)| record);
        if earlier.is_some_and(|record| record.is_final(&settings)) {
            reused += 1;
        } else {
            schedule.add(at, earlier);
            settled -= 1;
        }
    }
    let shift = Shift {
        batch,
        folder,
        spool,
        entries,
        deadline: batch.deadline.map(|end| end.checked_sub(REPORTING * total as u32).unwrap_or(end)),
        stop: AtomicBool::new(false),
        desk: Mutex::new(Desk {
            schedule,
            seated: runners.len(),
            ended: Vec::new(),
            warnings: Vec::new(),
            error: None,
        }),
        seat_freed: Condvar::new(),
        seat_left: Condvar::new(),
    };
    shift.run(runners, |ended, warnings, time_left| {
        warnings.into_iter().for_each(|warning| hear(News::Warning(warning)));
        let mut kept = Vec::new();
        for (at, ended) in ended {
            match ended {
                Ended::Kept(result) => kept.push((at, result)),
                Ended::Failed(message) => {
                    hear(News::Error(message.clone()));
                    failures.insert(at, message);
                    settled += 1;
                }
                Ended::Stopped => {}
            }
        }
        let certificates: Vec<_> = kept.iter_mut().filter_map(|(_, kept)| kept.certificate.take()).collect();
        if !certificates.is_empty() {
            folder.flush_certificates(&certificates)?;
        }
        let places =
            journal.add(kept.iter().map(|(_, kept)| (&kept.line[..], kept.record.is_final(&settings))))?;
        for ((at, Kept { record, spent_checkpoint, .. }), place) in kept.into_iter().zip(places) {
            latest[at] = Some((record, place));
            settled += usize::from(record.is_final(&settings));
            spent_checkpoint.into_iter().for_each(|path| _ = fs::remove_file(path));
        }
        hear(News::Progress(Progress { settled, total, time_left }));
        Ok(())
    })?;
    Ok(reused)
}

impl Shift<'_> {
    /// Calls `commit` with what has ended since its last call, the warnings, and the time that is still needed.
    fn run(
        &self,
        runners: Vec<Box<dyn Runner>>,
        mut commit: impl FnMut(Vec<(usize, Ended)>, Vec<String>, Option<Duration>) -> io::Result<()>,
    ) -> io::Result<()> {
        thread::scope(|scope| {
            for mut runner in runners {
                scope.spawn(move || self.sit(&mut *runner));
            }
            loop {
                let pause = self
                    .time_left()
                    .filter(|left| !left.is_zero())
                    .map_or(COMMIT_EVERY, |left| left.min(COMMIT_EVERY));
                let waited = self.seat_left.wait_timeout_while(self.desk(), pause, |desk| desk.seated > 0);
                let mut desk = waited.expect("no thread panics with the lock held").0;
                if self.batch.stop.load(Ordering::Relaxed) || self.time_left() == Some(Duration::ZERO) {
                    self.stop();
                }
                let (ended, warnings) = (std::mem::take(&mut desk.ended), std::mem::take(&mut desk.warnings));
                let time_left = desk.schedule.time_left().into_iter().chain(self.time_left()).min();
                let last = (desk.seated == 0).then(|| desk.error.take());
                drop(desk);
                if let Err(error) = commit(ended, warnings, time_left) {
                    let _desk = self.desk();
                    self.stop();
                    return Err(error);
                }
                if let Some(error) = last {
                    return error.map_or(Ok(()), Err);
                }
            }
        })
    }

    fn sit(&self, runner: &mut dyn Runner) {
        while let Some(next) = self.next() {
            let (began, Entry { span, key }) = (Instant::now(), self.entries[next.entry]);
            let ended = self.spool.input(span).and_then(|input| {
                let (input, key) = input.ok().zip(key).expect("only puzzles that can be read are scheduled");
                let warn = &|warning| self.desk().warnings.push(warning);
                Attempt {
                    folder: self.folder,
                    whole: &self.batch.settings,
                    next: &next,
                    key,
                    stop: &self.stop,
                    warn,
                }
                .make(input, runner)
            });
            let mut desk = self.desk();
            let again = match &ended {
                Ok(Ended::Kept(kept)) => {
                    Some(kept.record).filter(|record| !record.is_final(&self.batch.settings))
                }
                _ => None,
            };
            desk.schedule.ended(&next, began.elapsed(), again);
            match ended {
                Ok(ended) => desk.ended.push((next.entry, ended)),
                Err(error) => {
                    desk.error.get_or_insert(error);
                    self.stop();
                }
            }
            self.seat_freed.notify_all();
        }
        self.desk().seated -= 1;
        self.seat_left.notify_all();
    }

    fn next(&self) -> Option<Try> {
        let mut desk = self.desk();
        loop {
            let time_left = self.time_left().map(|left| left.mul_f64(BEFORE_WINDING_UP));
            if self.stop.load(Ordering::Relaxed)
                || time_left.is_some_and(|left| left.as_millis() < 10)
                || desk.schedule.is_over()
            {
                return None;
            }
            if let Some(next) = desk.schedule.next(time_left) {
                return Some(next);
            }
            desk = self.seat_freed.wait(desk).expect("no thread panics with the lock held");
        }
    }

    /// Call it with the desk locked, so that no seat misses it.
    fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.seat_freed.notify_all();
    }

    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().expect("no thread panics with the lock held")
    }
}
