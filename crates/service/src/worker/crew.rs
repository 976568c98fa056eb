//! How many workers a program has, and what each may use.

use std::time::Duration;

use tarstuff_solver::Options;

/// The workers of one program.
#[derive(Clone, Copy)]
pub struct Crew {
    /// How many puzzles are solved at a time. The default depends on the command and the database.
    pub workers: Option<usize>,
    /// The most memory for a puzzle. By default the workers share half the machine's.
    pub max_memory: Option<u64>,
    /// The most threads for a puzzle. The default is one a core.
    pub max_threads: Option<usize>,
    /// How long another worker may be silent before its puzzle is taken over.
    pub takeover: Duration,
    /// How often a puzzle may kill its worker before it has failed.
    pub attempts: u32,
}

/// A [`Crew`] with nothing left to default.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub(crate) workers: usize,
    pub(crate) memory: u64,
    pub(crate) threads: usize,
    pub(super) takeover: Duration,
    pub(super) attempts: i64,
}

impl Crew {
    pub(crate) fn terms(&self, default_workers: usize) -> Terms {
        let machine = Options::default();
        let workers = self.workers.unwrap_or(default_workers);
        Terms {
            workers,
            memory: self.max_memory.unwrap_or(machine.memory_limit / workers.max(1) as u64),
            threads: self.max_threads.unwrap_or(machine.threads),
            takeover: self.takeover,
            attempts: self.attempts.into(),
        }
    }
}
