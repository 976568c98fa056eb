//! What clients do to jobs: submit, cancel and forget them.

use std::time::Duration;

use sqlx::Result;
use tarstuff_jobs::input::BadInput;
use tarstuff_jobs::lines::{ErrorLine, Line};
use tarstuff_jobs::{Order, Task};
use tarstuff_puzzle::printable;
use ulid::Ulid;

use super::connection::{Store, lock, now, settle};
use super::queue;
use super::sql::{Transaction, params};

pub(crate) struct NewJob {
    pub(crate) id: String,
    pub(crate) kind: &'static str,
    /// Empty outside a batch. Like every name here, it is `printable`, since PostgreSQL refuses a NUL.
    pub(crate) batch: String,
    pub(crate) puzzles: Vec<NewPuzzle>,
}

pub(crate) struct NewPuzzle {
    pub(crate) name: String,
    /// The order as JSON, or the error line of a puzzle that cannot be read.
    pub(crate) order: Result<Vec<u8>, String>,
    pub(crate) checkpoint: Option<Vec<u8>>,
}

impl NewJob {
    pub(crate) fn kind(task: &Task) -> &'static str {
        match task {
            Task::Solve => "solve",
            Task::Audit(_) => "audit",
            Task::Survey => "survey",
        }
    }
}

impl NewPuzzle {
    pub(crate) fn new(order: &Order) -> Self {
        match serde_json::to_vec(order) {
            Ok(json) => Self {
                name: printable(order.input.title()),
                order: Ok(json),
                checkpoint: order.checkpoint.clone(),
            },
            Err(error) => Self::without_order(ErrorLine::fault(&order.input, error)),
        }
    }

    pub(crate) fn unreadable(bad: &BadInput) -> Self {
        Self::without_order(ErrorLine::new(bad))
    }

    fn without_order(line: ErrorLine) -> Self {
        let name = printable(if line.name.is_empty() { &line.source } else { &line.name });
        Self { name, order: Err(Line::Error(line).to_json()), checkpoint: None }
    }
}

/// What is kept beside a puzzle.
#[derive(Clone, Copy)]
pub(crate) enum File {
    Order,
    Checkpoint,
    Certificate,
}

impl File {
    pub(super) fn kind(self) -> &'static str {
        match self {
            Self::Order => "order",
            Self::Checkpoint => "checkpoint",
            Self::Certificate => "certificate",
        }
    }

    pub(super) async fn put(self, transaction: &mut Transaction, ticket: &str, content: &[u8]) -> Result<()> {
        transaction.make_time_for(content.len()).await?;
        let sql = "INSERT INTO tarstuff_files VALUES ($1, $2, $3)
                   ON CONFLICT (ticket, kind) DO UPDATE SET content = excluded.content";
        transaction.run(sql, params![ticket, self.kind(), content]).await.map(drop)
    }

    pub(super) async fn get(self, transaction: &mut Transaction, ticket: &str) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT content FROM tarstuff_files WHERE ticket = $1 AND kind = $2";
        Ok(transaction.row(sql, params![ticket, self.kind()]).await?.map(|(content,)| content))
    }
}

impl Store {
    /// Queues a job durably, unless that would leave more than `longest_queue` puzzles waiting.
    pub(crate) async fn submit(&self, job: &NewJob, longest_queue: usize) -> Result<bool> {
        let submitted = self.submit_if_room(job, longest_queue).await;
        self.remember(&submitted);
        submitted
    }

    async fn submit_if_room(&self, job: &NewJob, longest_queue: usize) -> Result<bool> {
        let mut transaction = self.admission().await?;
        let sql = "SELECT COUNT(*) FROM tarstuff_puzzles WHERE state = 'queued'";
        let waiting = transaction.count(sql, &[]).await? as usize;
        if waiting + job.puzzles.iter().filter(|puzzle| puzzle.order.is_ok()).count() > longest_queue {
            return Ok(false);
        }
        self.insert(transaction, job).await?;
        Ok(true)
    }

    /// Queues a job unless it is there already. One that was cancelled or failed is begun afresh.
    pub(crate) async fn submit_once(&self, job: &NewJob) -> Result<()> {
        let mut transaction = self.admission().await?;
        let sql = "DELETE FROM tarstuff_jobs WHERE id = $1 AND (cancelled = 1 OR state = 'failed')";
        transaction.run(sql, params![&job.id]).await?;
        match transaction.count("SELECT COUNT(*) FROM tarstuff_jobs WHERE id = $1", params![&job.id]).await? {
            0 => self.insert(transaction, job).await,
            _ => Ok(()),
        }
    }

    /// Submissions take turns, by locking the one row that is always there.
    async fn admission(&self) -> Result<Transaction> {
        let mut transaction = self.write().await?;
        transaction.run("UPDATE tarstuff_schema SET version = version", &[]).await?;
        Ok(transaction)
    }

    async fn insert(&self, mut transaction: Transaction, job: &NewJob) -> Result<()> {
        let name = job.puzzles.first().map_or("", |it| &it.name);
        let count = job.puzzles.len() as i64;
        let sql = "INSERT INTO tarstuff_jobs (id, kind, name, batch, state, puzzles, created, changed)
                   VALUES ($1, $2, $3, $4, 'queued', $5, $6, $6)";
        transaction.run(sql, params![&job.id, job.kind, name, &job.batch, count, now()]).await?;
        let mut tickets = Vec::new();
        for (place, NewPuzzle { name, order, checkpoint }) in (0_i64..).zip(&job.puzzles) {
            let id = Ulid::generate();
            let ticket = id.to_string();
            let (state, result) = match order {
                Ok(_) => ("queued", ""),
                Err(line) => ("unreadable", line.as_str()),
            };
            let sql = "INSERT INTO tarstuff_puzzles (ticket, job, place, state, name, result)
                       VALUES ($1, $2, $3, $4, $5, $6)";
            transaction.run(sql, params![&ticket, &job.id, place, state, name, result]).await?;
            if let Some(checkpoint) = checkpoint {
                File::Checkpoint.put(&mut transaction, &ticket, checkpoint).await?;
            }
            if let Ok(order) = order {
                File::Order.put(&mut transaction, &ticket, order).await?;
                tickets.push(id);
            }
        }
        // Somebody is likely to be watching a lone puzzle, so it goes before collections and batches.
        let is_alone = count == 1 && job.batch.is_empty();
        let priority = if is_alone { 1 } else { 0 };
        queue::push(&mut transaction, &tickets, priority).await?;
        transaction.commit().await?;
        self.arrivals.notify_waiters();
        Ok(())
    }

    /// Drops the puzzles that never began, and asks for the others to be stopped.
    /// Returns false if the job was finished or cancelled already.
    pub(crate) async fn cancel(&self, id: &str) -> Result<bool> {
        let mut transaction = lock(self.write().await?, id).await?;
        let sql = "UPDATE tarstuff_jobs SET cancelled = 1
                   WHERE id = $1 AND cancelled = 0 AND state IN ('queued', 'running')";
        if transaction.run(sql, params![id]).await? == 0 {
            return Ok(false);
        }
        let sql = "UPDATE tarstuff_puzzles SET state = 'cancelled' WHERE job = $1 AND state = 'queued' AND lease = ''";
        transaction.run(sql, params![id]).await?;
        queue::withdraw(&mut transaction, id).await?;
        settle(transaction, id).await?;
        Ok(true)
    }

    /// Deletes the jobs that finished more than `age` ago, with all their files.
    pub(crate) async fn forget(&self, age: Duration) -> Result<u64> {
        let mut transaction = self.write().await?;
        let before = now() - age.as_millis() as i64;
        transaction.run("DELETE FROM tarstuff_batches WHERE changed < $1", params![before]).await?;
        let sql = "DELETE FROM tarstuff_jobs WHERE changed < $1 AND state NOT IN ('queued', 'running')";
        let forgotten = transaction.run(sql, params![before]).await?;
        transaction.commit().await?;
        Ok(forgotten)
    }

    pub(crate) async fn report_batch(&self, name: &str, finished: i64, puzzles: i64) -> Result<()> {
        let mut transaction = self.jot().await?;
        let sql = "INSERT INTO tarstuff_batches VALUES ($1, $2, $3, $4)
                   ON CONFLICT (name) DO UPDATE SET puzzles = $2, finished = $3, changed = $4";
        transaction.run(sql, params![name, puzzles, finished, now()]).await?;
        transaction.commit().await
    }
}
