//! An open database, and its transactions.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use sqlx::{PgPool, Result, SqlitePool};
use tokio::sync::Notify;

use super::open::PATIENCE;
use super::sql::{Transaction, params};

#[derive(Clone)]
pub(super) enum Pools {
    Sqlite { writer: SqlitePool, readers: SqlitePool },
    Postgres(PgPool),
}

#[derive(Clone)]
pub(crate) struct Store {
    /// The database's URL without user and password.
    pub(crate) name: String,
    pub(super) pools: Pools,
    /// Wakes this program's idle workers. Those of other programs poll.
    pub(super) arrivals: Arc<Notify>,
    /// How long a worker waits for an answer from PostgreSQL.
    pub(super) patience: Duration,
    /// Whether the latest new job of this program could not be written.
    pub(super) is_unwritable: Arc<AtomicBool>,
}

impl Store {
    pub(super) fn new(name: String, pools: Pools) -> Self {
        Self { name, pools, arrivals: Arc::default(), patience: PATIENCE, is_unwritable: Arc::default() }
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
    pub(super) async fn read(&self) -> Result<Transaction> {
        Ok(match &self.pools {
            Pools::Sqlite { readers, .. } => Transaction::Sqlite(readers.begin().await?),
            Pools::Postgres(pool) => {
                Transaction::Postgres(pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ").await?)
            }
        })
    }

    /// Its commit outlives a power cut.
    pub(super) async fn write(&self) -> Result<Transaction> {
        self.begin("PRAGMA synchronous = FULL; BEGIN IMMEDIATE").await
    }

    /// On SQLite its commit does not wait for the disk, just as apalis's heartbeats and deliveries do not.
    /// A power cut can only undo the latest such commits, so at worst a ticket is delivered again.
    pub(super) async fn jot(&self) -> Result<Transaction> {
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
pub(super) async fn lock(mut transaction: Transaction, job: &str) -> Result<Transaction> {
    transaction.run("UPDATE tarstuff_jobs SET state = state WHERE id = $1", params![job]).await?;
    Ok(transaction)
}

/// Ends a change to a job's puzzles, by working out the job's state from theirs.
pub(super) async fn settle(mut transaction: Transaction, job: &str) -> Result<()> {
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

pub(super) fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
