//! The job database.
//!
//! A job is a list of puzzles. Each puzzle has a ticket in apalis's queue, which decides who works on it and
//! notices when that worker dies. Everything else is in our own tables, written in the same transaction
//! as the ticket. A ticket may be delivered twice, so `attempts` lets only the latest delivery write.

mod attempts;
mod jobs;
mod open;
mod queue;
mod sql;
#[cfg(test)]
mod tests;
mod views;

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use sqlx::{PgPool, Result, SqlitePool};
use tokio::sync::Notify;

pub(crate) use self::attempts::{Assignment, Ending, Lease, Standing};
pub(crate) use self::jobs::{File, NewJob, NewPuzzle};
pub(crate) use self::queue::{Again, Deliveries};
use self::sql::{Transaction, params};
pub(crate) use self::views::{Batch, Filter, Job, JobState, Summary};

#[derive(Clone)]
enum Pools {
    Sqlite { writer: SqlitePool, readers: SqlitePool },
    Postgres(PgPool),
}

#[derive(Clone)]
pub(crate) struct Store {
    /// The database's URL without user and password.
    pub(crate) name: String,
    pools: Pools,
    /// Wakes this program's idle workers. Those of other programs poll.
    arrivals: Arc<Notify>,
}

impl Store {
    fn new(name: String, pools: Pools) -> Self {
        Self { name, pools, arrivals: Arc::default() }
    }

    pub(crate) fn is_embedded(&self) -> bool {
        matches!(self.pools, Pools::Sqlite { .. })
    }

    /// Leaves an SQLite database as one file.
    pub(crate) async fn close(&self) {
        match &self.pools {
            Pools::Sqlite { writer, readers } => {
                readers.close().await;
                writer.close().await;
            }
            Pools::Postgres(pool) => pool.close().await,
        }
    }

    /// All its statements see one moment.
    async fn read(&self) -> Result<Transaction> {
        Ok(match &self.pools {
            Pools::Sqlite { readers, .. } => Transaction::Sqlite(readers.begin().await?),
            Pools::Postgres(pool) => {
                Transaction::Postgres(pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ").await?)
            }
        })
    }

    /// Its commit outlives a power cut.
    async fn write(&self) -> Result<Transaction> {
        self.begin("PRAGMA synchronous = FULL; BEGIN IMMEDIATE").await
    }

    /// On SQLite its commit does not wait for the disk, just as apalis's heartbeats and deliveries do not.
    /// A power cut can only undo the latest such commits, so at worst a ticket is delivered again.
    async fn jot(&self) -> Result<Transaction> {
        self.begin("BEGIN IMMEDIATE").await
    }

    async fn begin(&self, on_sqlite: &'static str) -> Result<Transaction> {
        Ok(match &self.pools {
            Pools::Sqlite { writer, .. } => Transaction::Sqlite(writer.begin_with(on_sqlite).await?),
            Pools::Postgres(pool) => Transaction::Postgres(pool.begin().await?),
        })
    }
}

/// Begins a change to a job's puzzles. It locks the job's row, so that such changes take turns.
async fn lock(mut transaction: Transaction, job: &str) -> Result<Transaction> {
    transaction.run("UPDATE tarstuff_jobs SET state = state WHERE id = $1", params![job]).await?;
    Ok(transaction)
}

/// Ends a change to a job's puzzles, by working out the job's state from theirs.
async fn settle(mut transaction: Transaction, job: &str) -> Result<()> {
    let sql = "
        UPDATE tarstuff_jobs SET changed = $2, state = CASE
            WHEN EXISTS (SELECT 1 FROM tarstuff_puzzles WHERE job = $1 AND state = 'running') THEN 'running'
            WHEN EXISTS (SELECT 1 FROM tarstuff_puzzles WHERE job = $1 AND state = 'queued') THEN CASE
                WHEN EXISTS (SELECT 1 FROM tarstuff_puzzles WHERE job = $1 AND state IN ('done', 'failed'))
                THEN 'running' ELSE 'queued' END
            WHEN cancelled = 1 THEN 'cancelled'
            WHEN EXISTS (SELECT 1 FROM tarstuff_puzzles WHERE job = $1 AND state = 'failed') THEN 'failed'
            ELSE 'done' END
        WHERE id = $1";
    transaction.run(sql, params![job, now()]).await?;
    transaction.commit().await
}

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
