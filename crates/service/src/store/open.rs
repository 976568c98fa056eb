//! Connects to a database, and makes its tables if they are missing.

use std::str::FromStr;
use std::time::Duration;

use apalis_postgres::PostgresStorage;
use apalis_sqlite::SqliteStorage;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection};

use super::connection::{Pools, Store};
use super::sql::Transaction;
use crate::Error;

const VERSION: i64 = 1;
const SCHEMA: &str = include_str!("schema.sql");
const PATIENCE: Duration = Duration::from_secs(10);

type Cause = Box<dyn std::error::Error + Send + Sync>;

impl Store {
    pub(crate) async fn open(url: &str) -> Result<Self, Error> {
        let (database, pools) = match url.split_once(':') {
            Some(("sqlite", path)) => {
                let path = path.strip_prefix("//").unwrap_or(path);
                // Such a database would vanish with its connection.
                if ["", ":memory:"].contains(&path) {
                    return Err(Error::Url);
                }
                (format!("sqlite://{path}"), sqlite(path).await)
            }
            Some(("postgres" | "postgresql", _)) => {
                let options = PgConnectOptions::from_str(unambiguous(url)?).map_err(|_| Error::Url)?;
                let name = options.get_database().unwrap_or_default();
                let database = format!("postgres://{}:{}/{name}", options.get_host(), options.get_port());
                (database, postgres(options).await)
            }
            _ => return Err(Error::Url),
        };
        let refuse = |cause: Cause| Error::Database { database: database.clone(), cause: cause.to_string() };
        let store = Self::new(database.clone(), pools.map_err(refuse)?);
        // Programs that start together race to make the tables. Whoever loses finds them on a later try.
        for _ in 0..4 {
            if store.prepare().await.is_ok() {
                return Ok(store);
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        store.prepare().await.map_err(refuse)?;
        Ok(store)
    }

    async fn prepare(&self) -> Result<(), Cause> {
        let version = self.version().await?;
        if let Some(version) = version.filter(|&version| version > VERSION) {
            let advice = "it was made by a later tarstuff, so upgrade this one";
            return Err(format!("its schema has version {version}, not {VERSION}: {advice}").into());
        }
        match &self.pools {
            // SQLite's own `setup` would also turn `synchronous` off.
            Pools::Sqlite { writer, .. } => SqliteStorage::migrations().run(writer).await?,
            Pools::Postgres(pool) => PostgresStorage::setup(pool).await?,
        }
        if version.is_none() {
            let mut transaction = self.write().await?;
            match &mut transaction {
                Transaction::Sqlite(it) => _ = sqlx::raw_sql(SCHEMA).execute(&mut **it).await?,
                Transaction::Postgres(it) => _ = sqlx::raw_sql(SCHEMA).execute(&mut **it).await?,
            }
            transaction.commit().await?;
        }
        Ok(())
    }

    async fn version(&self) -> sqlx::Result<Option<i64>> {
        let exists = match self.pools {
            Pools::Sqlite { .. } => "SELECT COUNT(*) FROM sqlite_master WHERE name = 'tarstuff_schema'",
            Pools::Postgres(_) => "SELECT COUNT(to_regclass('tarstuff_schema'))",
        };
        let mut transaction = self.read().await?;
        if transaction.count(exists, &[]).await? == 0 {
            return Ok(None);
        }
        transaction.count("SELECT version FROM tarstuff_schema", &[]).await.map(Some)
    }
}

/// A `/`, `?` or `#` in a password ends the host early, and the password would be shown as host and name.
fn unambiguous(url: &str) -> Result<&str, Error> {
    let rest = url.split_once("://").ok_or(Error::Url)?.1;
    let (host, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    if tail.contains('@') && !host.contains('@') { Err(Error::Url) } else { Ok(url) }
}

async fn sqlite(path: &str) -> Result<Pools, Cause> {
    let options = SqliteConnectOptions::new()
        .filename(path)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Normal)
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

async fn postgres(options: PgConnectOptions) -> Result<Pools, Cause> {
    // Notices such as "already exists, skipping" are no news.
    let options = options.options([("client_min_messages", "warning")]).disable_statement_logging();
    // A pool would hide the cause behind its retries.
    let first = tokio::time::timeout(PATIENCE, options.connect()).await.map_err(|_| "it does not answer")?;
    first?.close().await?;
    let pool = PgPoolOptions::new().max_connections(8).acquire_timeout(PATIENCE).idle_timeout(PATIENCE);
    Ok(Pools::Postgres(pool.connect_lazy_with(options)))
}
