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
    /// If so, all that is wanted is the best so far, as a result.
    pub(crate) is_cancelled: bool,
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

impl Ending {
    fn files(&self) -> Vec<(File, &[u8])> {
        let (certificate, checkpoint) = match self {
            Self::Done { certificate, checkpoint, .. } => (certificate.as_deref(), checkpoint.as_deref()),
            Self::HandedBack { checkpoint } => (None, checkpoint.as_deref()),
            Self::Failed { .. } | Self::Crashed => (None, None),
        };
        let files = [(File::Certificate, certificate), (File::Checkpoint, checkpoint)];
        files.into_iter().filter_map(|(file, content)| Some((file, content?))).collect()
    }
}

/// What a puzzle is solved from.
struct Papers {
    order: Vec<u8>,
    checkpoint: Option<Vec<u8>>,
}

impl Store {
    /// Begins an attempt, unless the ticket's puzzle needs none any more.
    pub(crate) async fn claim(&self, ticket: &str) -> Result<Option<Assignment>> {
        let Some((job, bytes)) = self.in_time(0, self.job_and_bytes(ticket)).await? else { return Ok(None) };
        // They may be large, so they are fetched before the job is locked.
        let papers = self.in_time(bytes as usize, self.papers(ticket)).await?;
        self.in_time(0, self.assign(job, ticket, papers)).await
    }

    async fn job_and_bytes(&self, ticket: &str) -> Result<Option<(String, i64)>> {
        let sql =
            "SELECT job, (SELECT COALESCE(SUM(LENGTH(content)), 0) FROM tarstuff_files WHERE ticket = $1)
                   FROM tarstuff_puzzles WHERE ticket = $1 AND state IN ('queued', 'running')";
        self.read().await?.row(sql, params![ticket]).await
    }

    async fn papers(&self, ticket: &str) -> Result<Papers> {
        let order = File::Order.get(&mut self.read().await?, ticket).await?.unwrap_or_default();
        let checkpoint = File::Checkpoint.get(&mut self.read().await?, ticket).await?;
        Ok(Papers { order, checkpoint })
    }

    async fn assign(&self, job: String, ticket: &str, papers: Papers) -> Result<Option<Assignment>> {
        let mut transaction = lock(self.jot().await?, &job).await?;
        let key = Ulid::generate().to_string();
        let sql = "SELECT cancelled, batch FROM tarstuff_jobs WHERE id = $1";
        let (cancelled, batch): (i64, String) =
            transaction.row(sql, params![&job]).await?.unwrap_or_default();
        let sql = "UPDATE tarstuff_puzzles SET state = 'running', lease = $2, attempts = attempts + 1
                   WHERE ticket = $1 AND state IN ('queued', 'running') RETURNING place, attempts";
        let Some((place, attempt)) = transaction.row(sql, params![ticket, &key]).await? else {
            return Ok(None);
        };
        settle(transaction, &job).await?;
        Ok(Some(Assignment {
            lease: Lease { job, place, ticket: ticket.to_owned(), key },
            attempt,
            in_batch: !batch.is_empty(),
            is_cancelled: cancelled != 0,
            order: papers.order,
            checkpoint: papers.checkpoint,
        }))
    }

    pub(crate) async fn tenure(&self, lease: &Lease) -> Result<Tenure> {
        let sql = "SELECT cancelled FROM tarstuff_puzzles JOIN tarstuff_jobs ON id = job
                   WHERE ticket = $1 AND lease = $2";
        let ask = async { self.read().await?.row(sql, params![&lease.ticket, &lease.key]).await };
        Ok(match self.in_time(0, ask).await? {
            Some((0_i64,)) => Tenure::Wanted,
            Some(_) => Tenure::Cancelled,
            None => Tenure::TakenOver,
        })
    }

    pub(crate) async fn progress(&self, lease: &Lease, value: Option<i64>, bound: Option<i64>) -> Result<()> {
        let write = async {
            let mut transaction = self.jot().await?;
            let sql = "UPDATE tarstuff_puzzles SET value = $3, bound = $4 WHERE ticket = $1 AND lease = $2";
            transaction.run(sql, params![&lease.ticket, &lease.key, value, bound]).await?;
            transaction.commit().await
        };
        self.in_time(0, write).await
    }

    pub(crate) async fn checkpoint(&self, lease: &Lease, checkpoint: &[u8]) -> Result<()> {
        let write = async {
            let Some(mut transaction) = self.under(lease).await? else { return Ok(()) };
            File::Checkpoint.put(&mut transaction, &lease.ticket, checkpoint).await?;
            transaction.commit().await
        };
        self.in_time(checkpoint.len(), write).await
    }

    /// Gives the lease up, so a second call does nothing, as does one that comes after a takeover.
    pub(crate) async fn end(&self, lease: &Lease, ending: &Ending) -> Result<()> {
        let bytes = ending.files().iter().map(|(_, content)| content.len()).sum();
        self.in_time(bytes, self.write_ending(lease, ending)).await
    }

    async fn write_ending(&self, lease: &Lease, ending: &Ending) -> Result<()> {
        let Some(mut transaction) = self.under(lease).await? else { return Ok(()) };
        let (state, line, refund) = match ending {
            Ending::Done { line, .. } => ("done", &line[..], 0),
            Ending::Failed { line } => ("failed", &line[..], 0),
            Ending::Crashed => ("queued", "", 0),
            Ending::HandedBack { .. } => ("queued", "", 1_i64),
        };
        let sql = "UPDATE tarstuff_puzzles SET state = $2, result = $3, attempts = attempts - $4, lease = '-'
                   WHERE ticket = $1";
        transaction.run(sql, params![&lease.ticket, state, line, refund]).await?;
        if state != "queued" {
            let sql = "DELETE FROM tarstuff_files WHERE ticket = $1 AND kind = $2";
            transaction.run(sql, params![&lease.ticket, File::Checkpoint.kind()]).await?;
        }
        for (file, content) in ending.files() {
            file.put(&mut transaction, &lease.ticket, content).await?;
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
