//! A thread for each runner, which takes one try after another from the schedule.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use tarstuff_jobs::Runner;

use super::attempt::{Attempt, Ended};
use super::ledger::{Ledger, Pending};
use crate::batch::Batch;
use crate::folder::Folder;
use crate::roster::{Entry, Spool};
use crate::schedule::{Schedule, Try};

const COMMIT_EVERY: Duration = Duration::from_millis(200);
/// What a puzzle's row in the reports takes, for ending on time.
const REPORTING: Duration = Duration::from_micros(100);
/// The share of the time left that a try may use. The rest is for checking and writing what it found.
const BEFORE_WINDING_UP: f64 = 0.9;
/// No try begins with less time left.
const LEAST_TIME: Duration = Duration::from_millis(10);

pub(super) struct Seats<'a> {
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
    pending: Pending,
    error: Option<io::Error>,
}

/// Gives up a seat however its thread ends. Otherwise a panic would leave the batch waiting for ever.
struct Seated<'a>(&'a Seats<'a>);

impl Drop for Seated<'_> {
    fn drop(&mut self) {
        let mut desk = self.0.desk();
        desk.seated -= 1;
        if thread::panicking() {
            self.0.stop();
        }
        self.0.seat_left.notify_all();
    }
}

impl<'a> Seats<'a> {
    pub(super) fn new(
        batch: &'a Batch,
        folder: &'a Folder,
        spool: &'a Spool,
        entries: &'a [Entry],
        schedule: Schedule,
    ) -> Self {
        let for_reports = REPORTING * entries.len() as u32;
        Self {
            batch,
            folder,
            spool,
            entries,
            deadline: batch.deadline.map(|end| end.checked_sub(for_reports).unwrap_or(end)),
            stop: AtomicBool::new(false),
            desk: Mutex::new(Desk { schedule, seated: 0, pending: Pending::default(), error: None }),
            seat_freed: Condvar::new(),
            seat_left: Condvar::new(),
        }
    }

    /// Commits at short intervals, until every runner has left its seat.
    pub(super) fn run(&self, runners: Vec<Box<dyn Runner>>, ledger: &mut Ledger) -> io::Result<()> {
        self.desk().seated = runners.len();
        thread::scope(|scope| {
            for mut runner in runners {
                scope.spawn(move || self.sit(&mut *runner));
            }
            loop {
                let mut desk = self.wait_for_commit();
                if self.batch.stop.load(Ordering::Relaxed) || self.time_left() == Some(Duration::ZERO) {
                    self.stop();
                }
                let pending = mem::take(&mut desk.pending);
                let time_left = [desk.schedule.time_left(), self.time_left()].into_iter().flatten().min();
                let is_last = desk.seated == 0;
                drop(desk);
                if let Err(error) = ledger.commit(pending, time_left) {
                    let _desk = self.desk();
                    self.stop();
                    return Err(error);
                }
                if is_last {
                    return self.desk().error.take().map_or(Ok(()), Err);
                }
            }
        })
    }

    /// Wakes early for the deadline, and when the last runner leaves.
    fn wait_for_commit(&self) -> MutexGuard<'_, Desk> {
        let pause = match self.time_left() {
            Some(left) if !left.is_zero() => left.min(COMMIT_EVERY),
            _ => COMMIT_EVERY,
        };
        let waited = self.seat_left.wait_timeout_while(self.desk(), pause, |desk| desk.seated > 0);
        waited.expect("no thread panics with the lock held").0
    }

    fn sit(&self, runner: &mut dyn Runner) {
        let _seated = Seated(self);
        while let Some(next) = self.next() {
            let began = Instant::now();
            let ended = self.attempt(&next, runner);
            let mut desk = self.desk();
            let again = match &ended {
                Ok(Ended::Kept(kept)) if !kept.record.is_final(&self.batch.settings) => Some(kept.record),
                _ => None,
            };
            desk.schedule.ended(&next, began.elapsed(), again);
            match ended {
                Ok(ended) => desk.pending.ended.push((next.entry, ended)),
                Err(error) => {
                    desk.error.get_or_insert(error);
                    self.stop();
                }
            }
            self.seat_freed.notify_all();
        }
    }

    fn attempt(&self, next: &Try, runner: &mut dyn Runner) -> io::Result<Ended> {
        let Entry { span, key } = self.entries[next.entry];
        let (Ok(input), Some(key)) = (self.spool.input(span)?, key) else {
            unreachable!("only puzzles that can be read are scheduled")
        };
        let warn = &|warning| self.desk().pending.warnings.push(warning);
        let attempt =
            Attempt { folder: self.folder, whole: &self.batch.settings, next, key, stop: &self.stop, warn };
        attempt.make(input, runner)
    }

    fn next(&self) -> Option<Try> {
        let mut desk = self.desk();
        loop {
            let time_left = self.time_left().map(|left| left.mul_f64(BEFORE_WINDING_UP));
            if self.stop.load(Ordering::Relaxed)
                || time_left.is_some_and(|left| left < LEAST_TIME)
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
