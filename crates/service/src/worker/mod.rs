//! Workers: each takes one puzzle at a time from the queue, and solves it in a child process.

mod attempt;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use tarstuff_jobs::Process;
use tarstuff_solver::Options;
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use self::attempt::Shift;
use crate::Error;
use crate::life::{self, Closing};
use crate::store::{Again, Deliveries, Store};

/// The pause before the database is tried again.
const RETRY: Duration = Duration::from_millis(500);
/// How long a program that is told to stop waits for its puzzles to be handed back.
pub(crate) const FAREWELL: Duration = Duration::from_secs(10);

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
    takeover: Duration,
    attempts: i64,
}

impl Crew {
    pub(crate) fn terms(&self, default_workers: usize) -> Terms {
        let (machine, workers) = (Options::default(), self.workers.unwrap_or(default_workers));
        Terms {
            workers,
            memory: self.max_memory.unwrap_or(machine.memory_limit / workers.max(1) as u64),
            threads: self.max_threads.unwrap_or(machine.threads),
            takeover: self.takeover,
            attempts: self.attempts.into(),
        }
    }
}

/// Works on a database's jobs until Ctrl-C or SIGTERM.
pub fn work(database: &str, crew: &Crew) -> Result<(), Error> {
    life::run(async {
        let (store, terms) = (Store::open(database).await?, crew.terms(1));
        let closing = Closing::on_signal()?;
        info!(database = store.name, workers = terms.workers, "working");
        employ(&store, terms, &closing).join_all().await;
        _ = timeout(RETRY, store.close()).await;
        Ok(())
    })
}

pub(crate) fn employ(store: &Store, terms: Terms, closing: &Closing) -> JoinSet<()> {
    (0..terms.workers).map(|_| keep_working(store.clone(), terms, closing.clone())).collect()
}

/// An apalis worker ends at its first database error, so a new shift begins after each.
async fn keep_working(store: Store, terms: Terms, closing: Closing) {
    let runner = Arc::new(Mutex::new(Process::new()));
    while !closing.has_begun() {
        let shift = Arc::new(Shift {
            store: store.clone(),
            terms,
            runner: runner.clone(),
            is_over: AtomicBool::new(false),
        });
        let mut deliveries = Deliveries::new(&store, terms.takeover, {
            let shift = shift.clone();
            // In a task of its own, an attempt outlives the apalis worker, and can hand its puzzle back.
            move |ticket| {
                tokio::spawn(shift.clone().attempt(ticket)).map(|it| it.unwrap_or(Err(Again))).boxed()
            }
        });
        let failure = tokio::select! {
            ended = deliveries.run() => ended.err(),
            () = closing.clone().begins() => None,
        };
        shift.is_over.store(true, Ordering::Relaxed);
        if let Some(error) = failure {
            warn!(%error, "the queue cannot be reached");
        } else if deliveries.stop() {
            _ = timeout(FAREWELL, deliveries.run()).await;
            continue;
        }
        drop(deliveries);
        tokio::select! {
            _ = runner.lock() => sleep(RETRY).await,
            () = closing.clone().begins().then(|()| sleep(FAREWELL)) => {}
        }
    }
}
