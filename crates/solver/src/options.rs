//! How to solve, and within what limits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tarstuff_cuts::Progress;
use tarstuff_search::{Budget, Method};

use crate::answer::InternalError;
use crate::memory;

/// Which engine finds the solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Algorithm {
    /// The search over sets of cuts, for whole rooms. For blobs, local search, and A* if they are few.
    #[default]
    Auto,
    /// Plain search over every state: the reference.
    Bfs,
    /// A* over states, with the closed forms and a matching as its estimate.
    AStar,
}

/// Settings for one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The engine.
    pub algorithm: Algorithm,
    /// The wall time allowed: 60 s by default.
    pub time_limit: Duration,
    /// The bytes allowed: half the machine's memory by default.
    pub memory_limit: u64,
    /// The threads to use: one for each core by default.
    pub threads: usize,
    /// Among the best solutions of a goal that may stop anywhere, ask for one with the fewest cuts.
    pub fewest_cuts: bool,
    /// Whether to stop at the first solution, and not to better it or prove it best. Audits ignore it.
    pub stops_at_first: bool,
    /// Whether the answer carries a certificate.
    pub certify: bool,
    /// Set this from another thread to stop early with the best so far.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            time_limit: Duration::from_secs(60),
            memory_limit: memory::allowed() / 2,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            fewest_cuts: false,
            stops_at_first: false,
            certify: false,
            interrupt: Arc::default(),
        }
    }
}

impl Options {
    /// Starts the clock.
    pub(crate) fn budget(&self) -> Budget {
        /// What the program holds before any search.
        const OWN_BYTES: u64 = 6 << 20;
        let memory = self.memory_limit - OWN_BYTES.min(self.memory_limit / 2);
        Budget::new(self.time_limit, memory, self.interrupt.clone())
    }

    /// Passes progress on, and ends the budget with the first solution if that is enough.
    pub(crate) fn watching<'a>(
        &'a self,
        budget: &'a Budget,
        on_progress: &'a (dyn Fn(Progress) + Sync),
    ) -> impl Fn(Progress) + Sync {
        move |progress| {
            if self.stops_at_first && progress.value.is_some() {
                budget.finish_early();
            }
            on_progress(progress);
        }
    }

    pub(crate) fn method(&self) -> Method {
        match self.algorithm {
            Algorithm::Auto => Method::Auto,
            Algorithm::Bfs => Method::Bfs,
            Algorithm::AStar => Method::AStar,
        }
    }

    pub(crate) fn pool(&self) -> Result<ThreadPool, InternalError> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.max(1)).build();
        pool.map_err(|error| InternalError::new(format!("cannot start threads: {error}")))
    }
}
