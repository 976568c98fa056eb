//! Lets a batch run its orders on the workers of a job database.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};
use tarstuff_jobs::lines::Line;
use tarstuff_jobs::{Crash, Done, Event, Order, Process, Runner};
use tarstuff_puzzle::printable;
use tokio::runtime::Runtime;
use tokio::time::{sleep, timeout};

use crate::Error;
use crate::store::{File, Job, JobState, NewJob, NewPuzzle, Store};

/// Most puzzles are quick, so the first looks come soon.
const FIRST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);
const LAST_WAIT: Duration = Duration::from_secs(5);
const BRIEFLY: Duration = Duration::from_secs(3);

/// A connection to a job database.
#[derive(Clone)]
pub struct Remote {
    store: Store,
    runtime: Arc<Runtime>,
    /// How long a stopped order waits for its worker's best so far.
    pub last_wait: Duration,
    /// What looked wrong about the database or its URL.
    pub warnings: Vec<String>,
}

struct RemoteRunner {
    remote: Remote,
    batch: String,
}

impl Remote {
    pub fn connect(url: &str) -> Result<Self, Error> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let mut warnings = Vec::new();
        let store = runtime.block_on(Store::open_with(url, &mut warnings))?;
        Ok(Self { store, runtime: Arc::new(runtime), last_wait: LAST_WAIT, warnings })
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
            Wait { store: &self.remote.store, order, job: &job, is_queued: false, progress: (None, None) };
        match self.remote.runtime.block_on(wait.until_end(self.remote.last_wait, stop, on_event)) {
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
    let puzzle = NewPuzzle::new(order);
    let mut digest = Sha256::new();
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
    order: &'a Order,
    job: &'a NewJob,
    is_queued: bool,
    progress: (Option<i64>, Option<i64>),
}

impl Wait<'_> {
    /// `None` if it was stopped and has no result.
    async fn until_end(
        &mut self,
        last_wait: Duration,
        stop: &AtomicBool,
        on_event: &mut dyn FnMut(Event),
    ) -> Option<Result<Done, Crash>> {
        let mut pause = FIRST_PAUSE;
        let mut stopped: Option<Instant> = None;
        let mut is_away = false;
        loop {
            if stopped.is_none() && stop.load(Ordering::Relaxed) {
                stopped = Some(Instant::now());
            }
            if stopped.is_some_and(|since| since.elapsed() > last_wait) {
                return None;
            }
            match self.look(stopped.is_some(), on_event).await {
                Ok(Some(job)) => match self.collect(job.summary.state).await {
                    Ok(Err(_)) if stopped.is_some() => return None,
                    Ok(ended) => return Some(ended),
                    Err(_) => {}
                },
                Ok(None) => is_away = false,
                Err(_) if is_away => {}
                Err(error) => {
                    is_away = true;
                    on_event(Event::Warning(format!("waiting for {}: {error}", self.store.name)));
                }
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
        let job = self.store.outline(&self.job.id).await?;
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

    async fn collect(&self, state: JobState) -> sqlx::Result<Result<Done, Crash>> {
        let Some(json) = self.store.line(&self.job.id, 0).await? else {
            return Ok(Err(Crash::new(&self.order.input, "its job was cancelled on the server")));
        };
        let line = match line_or_crash(self.order, &json, state) {
            Ok(line) => line,
            Err(crash) => return Ok(Err(crash)),
        };
        let certificate = self.store.file(&self.job.id, 0, File::Certificate).await?;
        let checkpoint = self.store.file(&self.job.id, 0, File::Checkpoint).await?;
        Ok(Ok(Done { line, certificate, checkpoint }))
    }
}

/// What a worker stored for an order. The error line of a job that has failed tells of a crash.
fn line_or_crash(Order { input, task, .. }: &Order, json: &str, state: JobState) -> Result<Line, Crash> {
    match task.read_line(json) {
        Ok(Line::Error(line)) if state == JobState::Failed => {
            // A worker that cannot read the order does not know its source.
            let is_placed = line.source == input.source;
            Err(if is_placed { Crash { message: line.error } } else { Crash::new(input, line.error) })
        }
        Ok(line) => Ok(line),
        Err(error) => Err(Crash::new(input, format!("its worker was not understood: {error}"))),
    }
}
