//! Connects to a database.

use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, PgConnection};
use tokio::time::timeout;
use tracing::warn;

use super::address::Address;
use super::connection::{Pools, Store};
use super::silence;
use crate::Error;

pub(super) const PATIENCE: Duration = Duration::from_secs(10);

pub(super) type Cause = Box<dyn std::error::Error + Send + Sync>;

impl Store {
    /// What looks wrong, but need not stop the work, goes to the log.
    pub(crate) async fn open(url: &str) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let store = Self::open_with(url, &mut warnings).await;
        for warning in warnings {
            warn!("{warning}");
        }
        store
    }

    /// The same for a program that has no log.
    pub(crate) async fn open_with(url: &str, warnings: &mut Vec<String>) -> Result<Self, Error> {
        let address = Address::read(url, warnings)?;
        let database = address.name();
        let pools = match address {
            Address::Sqlite(path) => sqlite(&path).await,
            Address::Postgres(options) => postgres(*options, warnings).await,
        };
        let refuse = |cause: Cause| Error::Database { database: database.clone(), cause: cause.to_string() };
        let store = Self::new(database.clone(), pools.map_err(refuse)?);
        store.check_encoding(warnings).await.map_err(refuse)?;
        store.make_tables().await.map_err(refuse)?;
        Ok(store)
    }
}

async fn sqlite(path: &str) -> Result<Pools, Cause> {
    let options = SqliteConnectOptions::new()
        .filename(path)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Normal)
        // Without this, macOS leaves a commit in the drive's cache.
        .pragma("fullfsync", "ON")
        .busy_timeout(PATIENCE)
        .disable_statement_logging();
    let pool = |size| SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
    // Writers take turns at one connection, which is fairer and quicker than sleeping on SQLite's lock.
    let writer = pool(1).after_release(|connection, _| {
        // `Store::write` raises this for one transaction.
        Box::pin(async { sqlx::query("PRAGMA synchronous = NORMAL").execute(connection).await.map(|_| true) })
    });
    let writer = writer.connect_with(options.clone()).await?;
    Ok(Pools::Sqlite { writer, readers: pool(4).connect_lazy_with(options) })
}

async fn postgres(options: PgConnectOptions, warnings: &mut Vec<String>) -> Result<Pools, Cause> {
    // PgBouncer refuses a greeting with that setting, and no column holds a float.
    let options = options.extra_float_digits(None).disable_statement_logging();
    // A pool would hide the cause behind its retries.
    let first = timeout(PATIENCE, options.connect()).await.map_err(|_| "it does not answer")??;
    if let Ok(Ok(true)) = timeout(PATIENCE, is_shared(first, &options)).await {
        warnings.push("the database's pooler shares connections; give it pool_mode = session".to_owned());
    }
    let pool = PgPoolOptions::new().max_connections(8).acquire_timeout(PATIENCE).idle_timeout(PATIENCE);
    Ok(Pools::Postgres(silence::guard(pool).connect_lazy_with(options)))
}

/// Whether two connections lead to one process of PostgreSQL, where their settings and statements would mix.
async fn is_shared(mut first: PgConnection, options: &PgConnectOptions) -> sqlx::Result<bool> {
    let mut second = options.connect().await?;
    let is_shared = process_of(&mut first).await? == process_of(&mut second).await?;
    first.close().await?;
    second.close().await?;
    Ok(is_shared)
}

async fn process_of(connection: &mut PgConnection) -> sqlx::Result<i32> {
    // Unlike other queries, this leaves no prepared statement behind.
    let row = sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(connection).await?;
    sqlx::Row::try_get(&row, 0)
}
