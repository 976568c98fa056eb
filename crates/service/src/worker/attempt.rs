//! One attempt at one puzzle, from its assignment to its result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::{ErrorLine, Line};
use tarstuff_jobs::{Crash, Done, Event, Order, Process, Runner};
use tokio::sync::{Mutex, OwnedMutexGuard, mpsc};
use tokio::time::sleep;
use tracing::{info, warn};

use super::crew::Terms;
use crate::store::{Again, Assignment, Ending, Lease, Store, Tenure};

/// The pause before the database is tried again.
pub(super) const RETRY: Duration = Duration::from_millis(500);
/// How often progress is stored, and a cancellation looked for.
const TICK: Duration = Duration::from_millis(200);
/// Well below the gigabyte at which both databases refuse a value.
const LARGEST_FILE: usize = 256 << 20;

/// The time in which a worker stays in touch with the queue.
pub(super) struct Shift {
    pub(super) store: Store,
    pub(super) terms: Terms,
    /// Held for the whole of an attempt.
    pub(super) runner: Arc<Mutex<Process>>,
    pub(super) is_over: AtomicBool,
}

/// What the solver has said that the database has not heard yet.
#[derive(Default)]
struct News {
    progress: Option<(Option<u32>, Option<u32>)>,
    checkpoint: Option<Vec<u8>>,
}

impl Shift {
    pub(super) fn new(store: &Store, terms: Terms, runner: Arc<Mutex<Process>>) -> Self {
        Self { store: store.with_patience(terms.takeover), terms, runner, is_over: AtomicBool::new(false) }
    }

    pub(super) async fn attempt(self: Arc<Self>, ticket: String) -> Result<(), Again> {
        let runner = self.runner.clone().lock_owned().await;
        let assignment = match self.store.claim(&ticket).await {
            Ok(Some(assignment)) => assignment,
            Ok(None) => return Ok(()),
            Err(error) => {
                warn!(%error, "a puzzle cannot be claimed");
                sleep(RETRY).await;
                return Err(Again);
            }
        };
        let Assignment { lease, attempt, .. } = &assignment;
        let began = Instant::now();
        let (ending, _runner) = self.carry_out(&assignment, runner).await;
        // The result may have cost hours, so it waits for the database however long that takes.
        while let Err(error) = self.store.end(lease, &ending).await {
            warn!(job = lease.job, index = lease.place, %error, "a result cannot be stored yet");
            sleep(RETRY).await;
        }
        let (outcome, answer) = match ending {
            Ending::Done { .. } => ("done", Ok(())),
            Ending::Failed { .. } => ("failed", Ok(())),
            Ending::Crashed => ("crashed", Err(Again)),
            Ending::HandedBack { .. } => ("handed back", Err(Again)),
        };
        let seconds = began.elapsed().as_secs_f64();
        info!(job = lease.job, index = lease.place, attempt, outcome, seconds, "attempt ended");
        answer
    }

    async fn carry_out(
        &self,
        assignment: &Assignment,
        mut runner: OwnedMutexGuard<Process>,
    ) -> (Ending, Option<OwnedMutexGuard<Process>>) {
        let order = match self.order(assignment) {
            Ok(order) => order,
            Err(line) => return (failed(line), Some(runner)),
        };
        let lease = &assignment.lease;
        if order.checkpoint.is_some() {
            info!(job = lease.job, index = lease.place, "continuing from a checkpoint");
        }
        let input = order.input.clone();
        // The solver, stopped at once, says what the checkpoint knows.
        let stop = Arc::new(AtomicBool::new(assignment.is_cancelled));
        let (sender, events) = mpsc::unbounded_channel();
        let solving = tokio::task::spawn_blocking({
            let stop = stop.clone();
            move || (runner.run(&order, &stop, &mut |event| _ = sender.send(event)), Some(runner))
        });
        let mut is_leaving = self.follow(lease, events, &stop).await;
        let (solved, runner) = solving.await.unwrap_or_else(|panic| (Err(Crash::new(&input, panic)), None));
        if solved.is_err() && !is_leaving {
            // The signal that is about to end the shift may have reached a solver too new to ignore it.
            sleep(TICK).await;
            is_leaving = self.is_over.load(Ordering::Relaxed);
        }
        let ending = match solved {
            _ if is_leaving => {
                Ending::HandedBack { checkpoint: fits(solved.ok().and_then(|it| it.checkpoint)) }
            }
            Ok(Done { line, certificate, checkpoint }) => Ending::Done {
                line: line.to_json(),
                certificate: fits(certificate),
                // Only a batch comes back for more.
                checkpoint: if assignment.in_batch { fits(checkpoint) } else { None },
            },
            Err(crash) => self.after_crash(assignment, &input, &crash),
        };
        (ending, runner)
    }

    fn after_crash(&self, assignment: &Assignment, input: &Input, crash: &Crash) -> Ending {
        let Assignment { lease, attempt, .. } = assignment;
        warn!(job = lease.job, index = lease.place, %crash, "the solver crashed");
        if *attempt < self.terms.attempts {
            return Ending::Crashed;
        }
        let message = format!("{crash}; that was attempt {attempt}, the last");
        failed(ErrorLine::of(input.puzzle.name(), &input.source, message))
    }

    /// The assignment's order, within this machine's means.
    fn order(&self, assignment: &Assignment) -> Result<Order, ErrorLine> {
        let mut order: Order = serde_json::from_slice(&assignment.order).map_err(|error| {
            let source = "the stored puzzle";
            ErrorLine::of("", source, format!("{source}: this worker cannot read it: {error}"))
        })?;
        // A cancelled puzzle gets one more, to give its best so far.
        let attempts = self.terms.attempts + i64::from(assignment.is_cancelled);
        if assignment.attempt > attempts {
            let cause = format!("its worker died on attempt {}, the last", assignment.attempt - 1);
            return Err(ErrorLine::fault(&order.input, cause));
        }
        order.checkpoint.clone_from(&assignment.checkpoint);
        order.settings.memory_limit = order.settings.memory_limit.min(self.terms.memory);
        order.settings.threads = order.settings.threads.min(self.terms.threads);
        Ok(order)
    }

    /// Passes news on until the solver ends. Returns whether it was stopped because the shift is over.
    async fn follow(
        &self,
        lease: &Lease,
        mut events: mpsc::UnboundedReceiver<Event>,
        stop: &AtomicBool,
    ) -> bool {
        let mut news = News::default();
        let mut is_leaving = false;
        let mut tick = std::pin::pin!(sleep(TICK));
        loop {
            tokio::select! {
                event = events.recv() => match event {
                    Some(Event::Progress { value, bound }) => news.progress = Some((value, bound)),
                    Some(Event::Checkpoint(checkpoint)) => news.checkpoint = fits(Some(checkpoint)),
                    Some(Event::Warning(warning)) => warn!(job = lease.job, index = lease.place, "{warning}"),
                    None => return is_leaving,
                },
                () = &mut tick, if !stop.load(Ordering::Relaxed) => {
                    is_leaving = self.is_over.load(Ordering::Relaxed);
                    if is_leaving || self.is_unwanted(lease, &mut news).await {
                        stop.store(true, Ordering::Relaxed);
                    }
                    tick.set(sleep(TICK));
                }
            }
        }
    }

    /// If the database is away, the news keeps, and the queue ends the shift.
    async fn is_unwanted(&self, lease: &Lease, news: &mut News) -> bool {
        self.tell(lease, news).await.is_ok_and(|tenure| tenure != Tenure::Wanted)
    }

    async fn tell(&self, lease: &Lease, news: &mut News) -> sqlx::Result<Tenure> {
        if let Some(checkpoint) = &news.checkpoint {
            self.store.checkpoint(lease, checkpoint).await?;
        }
        if let Some((value, bound)) = news.progress {
            self.store.progress(lease, value.map(i64::from), bound.map(i64::from)).await?;
        }
        *news = News::default();
        self.store.tenure(lease).await
    }
}

fn failed(line: ErrorLine) -> Ending {
    Ending::Failed { line: Line::Error(line).to_json() }
}

fn fits(file: Option<Vec<u8>>) -> Option<Vec<u8>> {
    let bytes = file.as_ref()?.len();
    if bytes > LARGEST_FILE {
        warn!(bytes, "a certificate or checkpoint is too large for the database, and is dropped");
        return None;
    }
    file
}
