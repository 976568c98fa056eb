//! Everything that touches apalis, whose queue carries tickets to workers and takes them from dead ones.

use std::sync::Arc;
use std::time::Duration;

use apalis_core::error::WorkerError;
use apalis_core::task::builder::TaskBuilder;
use apalis_core::task::task_id::TaskId;
use apalis_core::worker::builder::WorkerBuilder;
use apalis_core::worker::context::WorkerContext;
use apalis_core::worker::event::Event;
use apalis_core::worker::ext::event_listener::EventListenerExt;
use apalis_postgres::PostgresStorage;
use apalis_sqlite::SqliteStorage;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::BoxStream;
use sqlx::Result;
use tokio::sync::Notify;
use tokio::time::timeout;
use tower::limit::ConcurrencyLimitLayer;
use ulid::Ulid;

use super::connection::{Pools, Store, now};
use super::sql::{Transaction, params};

const QUEUE: &str = "tarstuff";
/// How often an idle worker looks for tickets that another program queued.
const POLL: Duration = Duration::from_millis(200);
/// The same for all, since a worker is judged by the `--takeover` of the others.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// A worker that was heard from within so many seconds is counted.
const LATELY: i64 = 6;

/// A worker's answer that puts its ticket back in the queue.
#[derive(Debug, thiserror::Error)]
#[error("the puzzle is to be tried again")]
pub(crate) struct Again;

pub(super) async fn push(transaction: &mut Transaction, tickets: &[Ulid], priority: usize) -> Result<()> {
    let tasks = tickets.iter().map(|ticket| {
        let json = format!("\"{ticket}\"").into_bytes();
        // We count attempts ourselves, since apalis sets no limit on those that a death ends.
        TaskBuilder::new(json)
            .task_id(TaskId::Ulid(*ticket))
            .max_attempts(i32::MAX as usize)
            .priority(priority)
            .build()
    });
    let tasks: Vec<_> = tasks.collect();
    match transaction {
        Transaction::Sqlite(it) => match apalis_sqlite::queries::push_tasks(&mut **it, QUEUE, &tasks).await {
            Err(apalis_sqlite::Error::Database(error)) => Err(error),
            pushed => pushed.map_err(|error| sqlx::Error::Protocol(error.to_string())),
        },
        Transaction::Postgres(it) => {
            match apalis_postgres::queries::push_tasks(&mut **it, QUEUE, tasks).await {
                Err(apalis_postgres::Error::Database(error)) => Err(error),
                pushed => pushed.map_err(|error| sqlx::Error::Protocol(error.to_string())),
            }
        }
    }
}

/// Takes out the tickets of a job's cancelled puzzles, which would otherwise hold up those behind them.
pub(super) async fn withdraw(transaction: &mut Transaction, job: &str) -> Result<()> {
    let sql = match transaction {
        Transaction::Sqlite(_) => {
            "DELETE FROM Jobs WHERE status = 'Pending'
             AND id IN (SELECT ticket FROM tarstuff_puzzles WHERE job = $1 AND state = 'cancelled')"
        }
        Transaction::Postgres(_) => {
            "DELETE FROM apalis.jobs WHERE status = 'Pending'
             AND id IN (SELECT ticket FROM tarstuff_puzzles WHERE job = $1 AND state = 'cancelled')"
        }
    };
    transaction.run(sql, params![job]).await.map(drop)
}

/// One apalis worker, which holds one ticket at a time.
pub(crate) struct Deliveries {
    store: Store,
    worker: WorkerContext,
    events: BoxStream<'static, Result<Event, WorkerError>>,
    /// Told of each heartbeat that has reached the database.
    pulse: Arc<Notify>,
}

impl Deliveries {
    /// Tickets go to `handle`. Those of a worker that is silent for `takeover` go back in the queue.
    pub(crate) fn new(
        store: &Store,
        takeover: Duration,
        handle: impl Fn(String) -> BoxFuture<'static, Result<(), Again>> + Clone + Send + Sync + 'static,
    ) -> Self {
        // A new name each time, so that whatever an earlier one held is taken over.
        let worker = WorkerContext::new(&Ulid::generate().to_string());
        // SQLite compares whole seconds, so a silence may seem up to one longer than it is.
        let silence = if store.is_embedded() { takeover + Duration::from_secs(1) } else { takeover };
        let pulse = Arc::new(Notify::new());
        let feel = {
            let pulse = pulse.clone();
            move |_: &WorkerContext, event: &Event| {
                if matches!(event, Event::HeartBeat) {
                    pulse.notify_one();
                }
            }
        };
        macro_rules! events {
            ($storage:expr, $config:expr) => {{
                let config = $config
                    .queue(QUEUE)
                    .batch_size(1)
                    .lock_tasks(false)
                    .heartbeat_interval(HEARTBEAT)
                    .missed_heartbeats(silence.div_duration_f64(HEARTBEAT).ceil() as usize);
                let builder = WorkerBuilder::new(&worker).backend($storage.with_config(config));
                builder.layer(ConcurrencyLimitLayer::new(1)).on_event(feel).build(handle).stream().boxed()
            }};
        }
        let events = match &store.pools {
            Pools::Sqlite { writer, .. } => {
                events!(SqliteStorage::<String>::new(writer), apalis_sqlite::Config::default())
            }
            Pools::Postgres(pool) => {
                events!(PostgresStorage::<String>::new(pool), apalis_postgres::Config::default())
            }
        };
        Self { store: store.clone(), worker, events, pulse }
    }

    /// Returns if heartbeats no longer get through. apalis would wait for a silent connection for ever.
    pub(crate) fn silence(&self) -> impl Future<Output = ()> + use<> {
        let pulse = self.pulse.clone();
        let patience = if self.store.is_embedded() { Duration::MAX } else { self.store.patience + HEARTBEAT };
        async move { while timeout(patience, pulse.notified()).await.is_ok() {} }
    }

    /// Delivers until `stop` has taken effect, or the database fails once.
    pub(crate) async fn run(&mut self) -> Result<(), WorkerError> {
        loop {
            // An idle apalis worker asks the database whenever it is polled.
            tokio::select! {
                event = self.events.next() => if event.transpose()?.is_none() { return Ok(()) },
                () = self.store.arrivals.notified() => {}
                () = tokio::time::sleep(POLL) => {}
            }
        }
    }

    /// Takes no further ticket. Returns false if it had not begun to.
    pub(crate) fn stop(&self) -> bool {
        self.worker.stop().is_ok()
    }
}

impl Store {
    /// Drops used tickets and long-dead workers, which apalis would keep for ever.
    pub(crate) async fn sweep_queue(&self) -> Result<()> {
        let [tickets, workers] = match self.pools {
            Pools::Sqlite { .. } => [
                "DELETE FROM Jobs WHERE job_type = $1 AND status = 'Done'",
                "DELETE FROM Workers WHERE worker_type = $1 AND last_seen < $2
                 AND NOT EXISTS (SELECT 1 FROM Jobs WHERE lock_by = Workers.id)",
            ],
            Pools::Postgres(_) => [
                "DELETE FROM apalis.jobs WHERE job_type = $1 AND status = 'Done'",
                "DELETE FROM apalis.workers WHERE worker_type = $1 AND last_seen < to_timestamp($2)
                 AND NOT EXISTS (SELECT 1 FROM apalis.jobs WHERE lock_by = workers.id)",
            ],
        };
        let mut transaction = self.write().await?;
        transaction.run(tickets, params![QUEUE]).await?;
        transaction.run(workers, params![QUEUE, now() / 1000 - 24 * 3600]).await?;
        transaction.commit().await
    }

    /// The workers, of any program, whose heart has beaten lately.
    pub(crate) async fn workers(&self) -> Result<i64> {
        let sql = match self.pools {
            Pools::Sqlite { .. } => "SELECT COUNT(*) FROM Workers WHERE worker_type = $1 AND last_seen >= $2",
            Pools::Postgres(_) => {
                "SELECT COUNT(*) FROM apalis.workers WHERE worker_type = $1 AND last_seen >= to_timestamp($2)"
            }
        };
        self.read().await?.count(sql, params![QUEUE, now() / 1000 - LATELY]).await
    }

    /// The tickets of a job's unfinished puzzles, each with whether a worker that was heard from within
    /// `takeover` holds it.
    pub(crate) async fn unfinished(&self, job: &str, takeover: Duration) -> Result<Vec<(String, bool)>> {
        let sql = match self.pools {
            Pools::Sqlite { .. } => {
                "SELECT ticket, EXISTS (SELECT 1 FROM Jobs AS j JOIN Workers AS w ON w.id = j.lock_by
                     WHERE j.id = ticket AND j.status IN ('Queued', 'Running') AND w.last_seen >= $2)
                 FROM tarstuff_puzzles WHERE job = $1 AND state IN ('queued', 'running')"
            }
            Pools::Postgres(_) => {
                "SELECT ticket, EXISTS (SELECT 1 FROM apalis.jobs AS j JOIN apalis.workers AS w ON w.id = j.lock_by
                     WHERE j.id = ticket AND j.status IN ('Queued', 'Running') AND w.last_seen >= to_timestamp($2))
                 FROM tarstuff_puzzles WHERE job = $1 AND state IN ('queued', 'running')"
            }
        };
        let since = now() / 1000 - takeover.as_secs() as i64;
        self.read().await?.rows(sql, params![job, since]).await
    }
}
