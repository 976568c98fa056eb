//! What happens when one end of a connection to PostgreSQL falls silent, as when a machine loses its power.
//!
//! TCP alone would notice after two hours, and all that time the transaction would keep its locks.

use std::io::ErrorKind;
use std::time::Duration;

use sqlx::postgres::PgPoolOptions;
use sqlx::{Connection, Result};
use tokio::time::timeout;

use super::connection::Store;
use super::sql::{Transaction, params};

/// How long a transaction may wait for its next statement. It is less than twice the least `--takeover`.
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
/// The first is `LONGEST_PAUSE`. The wait for a lock outlasts that, and those of TCP end a silence in mid-statement.
const SETTINGS: &str = "SET idle_in_transaction_session_timeout = '3s';
                        SET lock_timeout = '8s';
                        SET tcp_keepalives_idle = 4;
                        SET tcp_keepalives_interval = 1;
                        SET tcp_keepalives_count = 4;
                        SET tcp_user_timeout = '8s'";
/// Bytes a second. A large file gets the time that it needs at this speed.
const SLOWEST_LINK: u64 = 100_000;

/// The settings are made after connecting, since PgBouncer refuses them in the greeting.
pub(super) fn guard(pool: PgPoolOptions) -> PgPoolOptions {
    let pool = pool.after_connect(|connection, _| {
        Box::pin(async { sqlx::raw_sql(SETTINGS).execute(connection).await.map(drop) })
    });
    // The pool would wait for a silent connection for ever, and be one short.
    pool.after_release(|connection, _| {
        Box::pin(async { within(LONGEST_PAUSE, connection.ping()).await.map(|()| true) })
    })
}

fn time_to_carry(bytes: usize) -> Duration {
    Duration::from_secs(bytes as u64 / SLOWEST_LINK)
}

async fn within<T>(patience: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(patience, work).await.map_err(|_| sqlx::Error::Io(ErrorKind::TimedOut.into()))?
}

impl Transaction {
    /// To PostgreSQL, the time that a file is on its way is a pause like any other.
    pub(super) async fn make_time_for(&mut self, bytes: usize) -> Result<()> {
        let more = time_to_carry(bytes);
        if matches!(self, Self::Postgres(_)) && !more.is_zero() {
            let pause = (LONGEST_PAUSE + more).as_millis().to_string();
            self.run("SELECT set_config('idle_in_transaction_session_timeout', $1, true)", params![&pause])
                .await?;
        }
        Ok(())
    }
}

impl Store {
    /// The same database, for a worker that gives up on a connection after so long.
    pub(crate) fn with_patience(&self, patience: Duration) -> Self {
        Self { patience, ..self.clone() }
    }

    /// Gives up on work that carries so many bytes, if the database falls silent. A worker that waited would
    /// keep its puzzle for ever, since its heart goes on beating over another connection.
    pub(super) async fn in_time<T>(&self, bytes: usize, work: impl Future<Output = Result<T>>) -> Result<T> {
        if self.is_embedded() { work.await } else { within(self.patience + time_to_carry(bytes), work).await }
    }
}
