//! Lets a batch run its orders on the workers of a job database.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};
use tarstuff_jobs::{Crash, Done, Event, Order, Process, Runner};
use tarstuff_puzzle::printable;
use tokio::runtime::Runtime;
use tokio::time::{sleep, timeout};

use crate::Error;
use crate::store::{File, Job, JobState, NewJob, NewPuzzle, Store};

/// Most puzzles are quick, so the first looks come soon.
const FIRST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);
/// How long a stopped order waits for its worker's best so far.
const LAST_WAIT: Duration = Duration::from_secs(5);
const BRIEFLY: Duration = Duration::from_secs(3);

/// A connection to a job database.
#[derive(Clone)]
pub struct Remote {
    store: Store,
    runtime: Arc<Runtime>,
}

struct RemoteRunner {
    remote: Remote,
    batch: String,
}

impl Remote {
    pub fn connect(url: &str) -> Result<Self, Error> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        Ok(Self { store: runtime.block_on(Store::open(url))?, runtime: Arc::new(runtime) })
    }

    /// A runner for one plain thread. Its orders are listed under the batch's name.
    pub fn runner(&self, batch: &str) -> impl Runner + use<> {
        RemoteRunner { remote: self.clone(), batch: printable(batch) }
    }

    /// Tells the list of batches how far this one is. That is only for show, so it may fail in silence.
    pub fn report(&self, batch: &str, finished: usize, puzzles: usize) {
        self.briefly(self.store.report_batch(&printable(batch), finished as i64, puzzles as i64));
    }

    /// How many workers are there at present, if the database answers.
    pub fn workers(&self) -> Option<usize> {
        self.briefly(self.store.workers()).map(|workers| workers as usize)
    }

    /// For what is not worth waiting for a database that is away.
    fn briefly<T>(&self, query: impl Future<Output = sqlx::Result<T>>) -> Option<T> {
        self.runtime.block_on(async { timeout(BRIEFLY, query).await.ok()?.ok() })
    }
}

impl Runner for RemoteRunner {
    fn run(
        &mut self,
        order: &Order,
        stop: &AtomicBool,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Done, Crash> {
        let job = job(&self.batch, order);
        let mut wait =
            Wait { store: &self.remote.store, job: &job, is_queued: false, progress: (None, None) };
        match self.remote.runtime.block_on(wait.until_end(stop, on_event)) {
            Some(outcome) => outcome,
            // No worker has an answer. The solver, stopped at once, says what the last checkpoint knows.
            None => {
                let stored = self.remote.briefly(self.remote.store.file(&job.id, 0, File::Checkpoint));
                let checkpoint = stored.flatten().or_else(|| order.checkpoint.clone());
                Process::new().run(&Order { checkpoint, ..order.clone() }, stop, on_event)
            }
        }
    }
}

/// The same order always makes the same job, so a batch that resumes finds it again.
fn job(batch: &str, order: &Order) -> NewJob {
    let (puzzle, mut digest) = (NewPuzzle::new(order), Sha256::new());
    let json = puzzle.order.as_deref().unwrap_or_default();
    for part in [batch.as_bytes(), json, order.checkpoint.as_deref().unwrap_or_default()] {
        digest.update((part.len() as u64).to_le_bytes());
        digest.update(part);
    }
    let id = digest.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    NewJob { id, kind: NewJob::kind(&order.task), batch: batch.to_owned(), puzzles: vec![puzzle] }
}

struct Wait<'a> {
    store: &'a Store,
    job: &'a NewJob,
    is_queued: bool,
    progress: (Option<i64>, Option<i64>),
}

impl Wait<'_> {
    /// `None` if it was stopped and has no result.
    async fn until_end(
        &mut self,
        stop: &AtomicBool,
        on_event: &mut dyn FnMut(Event),
    ) -> Option<Result<Done, Crash>> {
        let (mut pause, mut stopped, mut is_away) = (FIRST_PAUSE, None, false);
        loop {
            if stop.load(Ordering::Relaxed) && stopped.get_or_insert_with(Instant::now).elapsed() > LAST_WAIT
            {
                return None;
            }
            match self.look(stopped.is_some(), on_event).await {
                Ok(Some(job)) => match self.collect(job).await {
                    Ok(Err(_)) if stopped.is_some() => return None,
                    Ok(outcome) => return Some(outcome),
                    Err(_) => {}
                },
                Ok(None) => is_away = false,
                Err(error) if !std::mem::replace(&mut is_away, true) => {
                    on_event(Event::Warning(format!("waiting for {}: {error}", self.store.name)));
                }
                Err(_) => {}
            }
            sleep(pause).await;
            pause = pause.mul_f64(1.5).min(LONGEST_PAUSE);
        }
    }

    /// Returns the job once it has ended.
    async fn look(&mut self, is_stopped: bool, on_event: &mut dyn FnMut(Event)) -> sqlx::Result<Option<Job>> {
        if !self.is_queued {
            self.store.submit_once(self.job).await?;
        }
        if is_stopped {
            self.store.cancel(&self.job.id).await?;
        }
        let job = self.store.job(&self.job.id).await?;
        // A database that was restored from a backup may have lost it.
        self.is_queued = job.is_some();
        if let Some(running) = job.as_ref().and_then(|job| job.running.first())
            && self.progress != (running.value, running.bound)
        {
            self.progress = (running.value, running.bound);
            let [value, bound] = [running.value, running.bound].map(|it| it?.try_into().ok());
            on_event(Event::Progress { value, bound });
        }
        Ok(job.filter(|job| job.summary.state.is_final()))
    }

    async fn collect(&self, mut job: Job) -> sqlx::Result<Result<Done, Crash>> {
        let Some(mut line) = job.results.pop() else {
            return Ok(Err(Crash("its job was cancelled on the server".to_owned())));
        };
        if job.summary.state == JobState::Failed {
            let text = |key| line.get(key).and_then(|it| it.as_str()).unwrap_or_default();
            // The caller puts the source in front again.
            let cause = text("error").strip_prefix(&format!("{}: ", text("source"))).unwrap_or(text("error"));
            return Ok(Err(Crash(cause.to_owned())));
        }
        line.remove("index");
        line.entry("certificate").and_modify(|path| _ = path.take());
        let certificate = self.store.file(&self.job.id, 0, File::Certificate).await?;
        let checkpoint = self.store.file(&self.job.id, 0, File::Checkpoint).await?;
        Ok(Ok(Done { line, certificate, checkpoint }))
    }
}
