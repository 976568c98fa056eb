//! Makes the tables if they are missing. A program that finds them up to date needs no right to create anything.

use std::time::Duration;

use apalis_postgres::PostgresStorage;
use apalis_sqlite::SqliteStorage;
use sqlx::PgPool;

use super::connection::{Pools, Store};
use super::open::Cause;
use super::sql::Transaction;

const VERSION: i64 = 1;
const SCHEMA: &str = include_str!("schema.sql");

impl Store {
    /// Puzzles may have any name. A database that has jobs already is opened all the same.
    pub(super) async fn check_encoding(&self, warnings: &mut Vec<String>) -> Result<(), Cause> {
        let Pools::Postgres(pool) = &self.pools else { return Ok(()) };
        let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(pool).await?;
        // SQL_ASCII stores any bytes as they come.
        if ["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
            return Ok(());
        }
        let complaint = format!(
            "the database's encoding is {encoding}, which cannot hold every name; \
             make one with `createdb --encoding=UTF8 --template=template0`"
        );
        if self.version().await?.is_none() {
            return Err(complaint.into());
        }
        warnings.push(complaint);
        Ok(())
    }

    pub(super) async fn make_tables(&self) -> Result<(), Cause> {
        // Programs that start together race to make the tables. Whoever loses finds them on a later try.
        for _ in 0..4 {
            if self.try_to_make_tables().await.is_ok() {
                return Ok(());
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        self.try_to_make_tables().await
    }

    async fn try_to_make_tables(&self) -> Result<(), Cause> {
        let version = self.version().await?;
        if let Some(version) = version.filter(|&version| version > VERSION) {
            let advice = "it was made by a later tarstuff, so upgrade this one";
            return Err(format!("its schema has version {version}, not {VERSION}: {advice}").into());
        }
        match &self.pools {
            // SQLite's own `setup` would also turn `synchronous` off.
            Pools::Sqlite { writer, .. } => SqliteStorage::migrations().run(writer).await?,
            Pools::Postgres(pool) if version.is_some() && has_latest_queue(pool).await? => {}
            Pools::Postgres(pool) => make_queue(pool).await?,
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

async fn has_latest_queue(pool: &PgPool) -> sqlx::Result<bool> {
    let sql = "SELECT MAX(version) FROM apalis._sqlx_migrations WHERE success";
    let applied: Option<i64> = sqlx::query_scalar(sql).fetch_one(pool).await?;
    Ok(applied == PostgresStorage::migrations().iter().map(|migration| migration.version).max())
}

async fn make_queue(pool: &PgPool) -> Result<(), Cause> {
    // A migration that fails keeps its lock for as long as its connection lives.
    let mut connection = pool.acquire().await?.detach();
    PostgresStorage::migrations().run(&mut connection).await.map_err(|error| {
        let advice = "the first start needs a user who may create a schema and the extensions hstore and \
                      pgcrypto, such as the database's owner";
        format!("cannot make the tables: {error}; {advice}").into()
    })
}
