//! What a batch is told, and what it says on the way.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use tarstuff_jobs::input::Selection;
use tarstuff_jobs::{Runner, Settings};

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
        /// Tells the queue how far the batch is.
        on_progress: Box<dyn FnMut(Progress)>,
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
