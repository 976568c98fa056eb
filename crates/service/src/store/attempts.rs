//! What workers do to puzzles: claim one, report on it, and end the attempt.

use sqlx::Result;
use ulid::Ulid;

use super::connection::{Store, lock, settle};
use super::jobs::File;
use super::sql::{Transaction, params};

/// The right to write to a puzzle. The next claim of that puzzle takes it away.
pub(crate) struct Lease {
    pub(crate) job: String,
    pub(crate) place: i64,
    ticket: String,
    key: String,
}

pub(crate) struct Assignment {
    pub(crate) lease: Lease,
    /// From 1. Attempts that were handed back do not count.
    pub(crate) attempt: i64,
    pub(crate) in_batch: bool,
    pub(crate) order: Vec<u8>,
    pub(crate) checkpoint: Option<Vec<u8>>,
}

/// Whether a worker should go on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tenure {
    Wanted,
    Cancelled,
    TakenOver,
}

pub(crate) enum Ending {
    Done {
        line: String,
        certificate: Option<Vec<u8>>,
        checkpoint: Option<Vec<u8>>,
    },
    Failed {
        line: String,
    },
    /// The solver died, and the puzzle waits for another attempt.
    Crashed,
    /// The worker has to leave, which is no fault of the puzzle's.
    HandedBack {
        checkpoint: Option<Vec<u8>>,
    },
}

impl Store {
    /// Begins an attempt, unless the ticket's puzzle needs none any more.
    pub(crate) async fn claim(&self, ticket: &str) -> Result<Option<Assignment>> {
        let sql = "SELECT job FROM tarstuff_puzzles WHERE ticket = $1 AND state IN ('queued', 'running')";
        let Some((job,)) = self.read().await?.row::<(String,)>(sql, params![ticket]).await? else {
            return Ok(None);
        };
        let mut transaction = lock(self.jot().await?, &job).await?;
        let key = Ulid::generate().to_string();
        let sql = "SELECT cancelled, batch FROM tarstuff_jobs WHERE id = $1";
        let (cancelled, batch): (i64, String) =
            transaction.row(sql, params![&job]).await?.unwrap_or_default();
        let state = if cancelled == 0 { "running" } else { "cancelled" };
        let sql = "UPDATE tarstuff_puzzles SET state = $2, lease = $3, attempts = attempts + 1
                   WHERE ticket = $1 AND state IN ('queued', 'running') RETURNING place, attempts";
        let Some((place, attempt)) = transaction.row(sql, params![ticket, state, &key]).await? else {
            return Ok(None);
        };
        let order = File::Order.get(&mut transaction, ticket).await?.unwrap_or_default();
        let checkpoint = File::Checkpoint.get(&mut transaction, ticket).await?;
        settle(transaction, &job).await?;
        let lease = Lease { job, place, ticket: ticket.to_owned(), key };
        Ok((cancelled == 0).then_some(Assignment {
            lease,
            attempt,
            in_batch: !batch.is_empty(),
            order,
            checkpoint,
        }))
    }

    pub(crate) async fn tenure(&self, lease: &Lease) -> Result<Tenure> {
        let sql = "SELECT cancelled FROM tarstuff_puzzles JOIN tarstuff_jobs ON id = job
                   WHERE ticket = $1 AND lease = $2";
        Ok(match self.read().await?.row(sql, params![&lease.ticket, &lease.key]).await? {
            Some((0_i64,)) => Tenure::Wanted,
            Some(_) => Tenure::Cancelled,
            None => Tenure::TakenOver,
        })
    }

    pub(crate) async fn progress(&self, lease: &Lease, value: Option<i64>, bound: Option<i64>) -> Result<()> {
        let mut transaction = self.jot().await?;
        let sql = "UPDATE tarstuff_puzzles SET value = $3, bound = $4 WHERE ticket = $1 AND lease = $2";
        transaction.run(sql, params![&lease.ticket, &lease.key, value, bound]).await?;
        transaction.commit().await
    }

    pub(crate) async fn checkpoint(&self, lease: &Lease, checkpoint: &[u8]) -> Result<()> {
        let Some(mut transaction) = self.under(lease).await? else { return Ok(()) };
        File::Checkpoint.put(&mut transaction, &lease.ticket, checkpoint).await?;
        transaction.commit().await
    }

    /// Gives the lease up, so a second call does nothing, as does one that comes after a takeover.
    pub(crate) async fn end(&self, lease: &Lease, ending: &Ending) -> Result<()> {
        let Some(mut transaction) = self.under(lease).await? else { return Ok(()) };
        let (state, line, refund) = match ending {
            Ending::Done { line, .. } => ("done", &line[..], 0),
            Ending::Failed { line } => ("failed", &line[..], 0),
            Ending::Crashed => ("queued", "", 0),
            Ending::HandedBack { .. } => ("queued", "", 1_i64),
        };
        let sql = "UPDATE tarstuff_puzzles SET state = $2, result = $3, attempts = attempts - $4, lease = ''
                   WHERE ticket = $1";
        transaction.run(sql, params![&lease.ticket, state, line, refund]).await?;
        if state == "queued" {
            let sql = "UPDATE tarstuff_puzzles SET state = 'cancelled'
                       WHERE ticket = $1 AND (SELECT cancelled FROM tarstuff_jobs WHERE id = job) = 1";
            transaction.run(sql, params![&lease.ticket]).await?;
        } else {
            let sql = "DELETE FROM tarstuff_files WHERE ticket = $1 AND kind = $2";
            transaction.run(sql, params![&lease.ticket, File::Checkpoint.kind()]).await?;
        }
        if let Ending::Done { certificate: Some(certificate), .. } = ending {
            File::Certificate.put(&mut transaction, &lease.ticket, certificate).await?;
        }
        if let Ending::Done { checkpoint: Some(it), .. } | Ending::HandedBack { checkpoint: Some(it) } =
            ending
        {
            File::Checkpoint.put(&mut transaction, &lease.ticket, it).await?;
        }
        settle(transaction, &lease.job).await
    }

    /// Begins a change, if the lease still holds.
    async fn under(&self, lease: &Lease) -> Result<Option<Transaction>> {
        let mut transaction = lock(self.write().await?, &lease.job).await?;
        let sql = "SELECT COUNT(*) FROM tarstuff_puzzles WHERE ticket = $1 AND lease = $2";
        Ok((transaction.count(sql, params![&lease.ticket, &lease.key]).await? > 0).then_some(transaction))
    }
}
