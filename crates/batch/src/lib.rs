//! Solves many puzzles into a folder, so that the same command resumes after any crash.
//!
//! The `roster` lists the puzzles, the `journal` holds every result so far, the `schedule` says which
//! puzzle is tried next and for how long, the `shift` does the tries, and `reports` writes the tables.
//!
//! This crate is a part of the `tarstuff` program, and no library: `tarstuff-solver` is that.

#![doc(hidden)]

mod folder;
mod journal;
mod record;
mod reports;
mod roster;
mod schedule;
mod shift;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use tarstuff_jobs::input::Selection;
use tarstuff_jobs::{Runner, Settings};

use crate::folder::Folder;
pub use crate::folder::{REPORT, RESULTS, TABLE};
use crate::journal::Journal;
pub use crate::reports::Totals;
use crate::roster::Roster;

pub struct Batch {
    pub paths: Vec<PathBuf>,
    pub selection: Selection,
    pub out: PathBuf,
    /// Where certificates go, if not into the folder.
    pub certificates: Option<PathBuf>,
    /// The time is for each puzzle. On this machine, the memory and the threads are for all together.
    pub settings: Settings,
    pub deadline: Option<Instant>,
    /// Set it to end early with the best so far.
    pub stop: Arc<AtomicBool>,
}

/// Where the puzzles are solved.
pub enum Venue {
    ThisMachine,
    /// Each runner takes one puzzle at a time to a queue, which so many workers serve.
    Elsewhere {
        runners: Vec<Box<dyn Runner>>,
        workers: usize,
    },
}

/// What a batch says on the way.
pub enum News {
    Progress(Progress),
    Warning(String),
    /// A puzzle has no result, and the others go on.
    Error(String),
}

#[derive(Clone, Copy)]
pub struct Progress {
    /// The puzzles that need no more work, and whose results are safely on the disk.
    pub settled: usize,
    pub total: usize,
    /// How long the rest should take if none of those that are hard so far is decided early.
    pub time_left: Option<Duration>,
}

impl Batch {
    /// An error ends the batch. What was reported before it is kept.
    pub fn run(&self, venue: Venue, hear: &mut dyn FnMut(News)) -> io::Result<Totals> {
        let folder = Folder::open(&self.out, self.certificates.as_deref())?;
        let mut roster = Roster::read(self, &folder, hear)?;
        let mut journal = Journal::open(&folder, &mut roster, hear)?;
        let reused = shift::work(self, venue, &folder, &mut roster, &mut journal, hear)?;
        reports::write(&folder, &roster, journal, self.settings.threads)
            .map(|totals| Totals { reused, ..totals })
    }
}
