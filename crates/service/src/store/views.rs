//! Jobs and batches as clients see them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sqlx::{FromRow, Result};
use utoipa::{IntoParams, ToSchema};

use super::connection::Store;
use super::jobs::File;
use super::sql::{Transaction, params};

/// `failed` means that a puzzle kept killing its worker. The last three states are final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum JobState {
    Queued,
    Running,
    Done,
    Failed,
    Cancelled,
}

impl JobState {
    pub(crate) const ALL: [Self; 5] =
        [Self::Queued, Self::Running, Self::Done, Self::Failed, Self::Cancelled];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        }
    }

    pub(crate) fn is_final(self) -> bool {
        !matches!(self, Self::Queued | Self::Running)
    }
}

impl TryFrom<String> for JobState {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::ALL.into_iter().find(|state| state.name() == name).ok_or(name)
    }
}

/// A job without its results.
#[derive(Clone, PartialEq, Serialize, FromRow, ToSchema)]
pub(crate) struct Summary {
    pub(crate) id: String,
    #[sqlx(try_from = "String")]
    pub(crate) state: JobState,
    /// `solve`, `audit` or `survey`.
    kind: String,
    /// The name of its first puzzle.
    name: String,
    batch: Option<String>,
    /// How many puzzles it has.
    pub(crate) puzzles: i64,
    /// How many of them have a result.
    finished: i64,
    /// When it was accepted, in milliseconds since 1970.
    created: i64,
    /// When a puzzle last began or ended.
    changed: i64,
}

/// A puzzle that a worker is on.
#[derive(Clone, PartialEq, Serialize, FromRow, ToSchema)]
pub(crate) struct Running {
    /// Its place in the input, from 0.
    #[sqlx(rename = "place")]
    index: i64,
    name: String,
    /// The value of the best solution so far.
    pub(crate) value: Option<i64>,
    /// No solution is better than this.
    pub(crate) bound: Option<i64>,
    /// From 1. It rises when a worker dies.
    attempt: i64,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Job {
    #[serde(flatten)]
    pub(crate) summary: Summary,
    pub(crate) running: Vec<Running>,
    /// The results so far, in input order. Each is a line of `solve`, `audit` or `survey` with `--json`, and its
    /// `index` in the input. Its `certificate` is the path to fetch.
    #[schema(value_type = Vec<Object>)]
    pub(crate) results: Vec<Map<String, Value>>,
}

/// The jobs that share a batch's name.
#[derive(Serialize, FromRow, ToSchema)]
#[schema(as = Batch)]
pub(crate) struct BatchSummary {
    name: String,
    /// How many puzzles it has.
    puzzles: i64,
    /// How many of them need no more work.
    finished: i64,
    /// How many of its jobs are waiting. `tarstuff batch` makes a job of each try of a puzzle.
    queued: i64,
    running: i64,
    done: i64,
    failed: i64,
    cancelled: i64,
    /// When a puzzle last began or ended, in milliseconds since 1970.
    changed: i64,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(crate) struct Filter {
    /// Only jobs in this state.
    #[param(inline)]
    state: Option<JobState>,
    /// Only jobs of this batch; if empty, only those of none.
    pub(crate) batch: Option<String>,
    /// The `next` of the page before.
    pub(crate) after: Option<String>,
    /// The most jobs on a page.
    #[param(minimum = 1, maximum = 1000, default = 100)]
    pub(crate) limit: Option<i64>,
}

macro_rules! summaries {
    ($which:literal) => {
        concat!(
            "SELECT id, state, kind, name, NULLIF(batch, '') AS batch, puzzles, created, changed,
                 (SELECT COUNT(*) FROM tarstuff_puzzles AS p
                  WHERE job = id AND p.state IN ('done', 'failed', 'unreadable')) AS finished
             FROM tarstuff_jobs WHERE ",
            $which
        )
    };
}

impl Store {
    pub(crate) async fn job(&self, id: &str) -> Result<Option<Job>> {
        let mut transaction = self.read().await?;
        let Some(job) = outline(&mut transaction, id).await? else { return Ok(None) };
        let sql = "SELECT place, result,
                       (SELECT COUNT(*) FROM tarstuff_files AS f WHERE f.ticket = p.ticket AND kind = $2)
                   FROM tarstuff_puzzles AS p WHERE job = $1 AND result <> '' ORDER BY place";
        let rows = transaction.rows(sql, params![id, File::Certificate.kind()]).await?;
        drop(transaction);
        let result = |(place, line, certificates): (i64, String, i64)| {
            let mut line: Map<_, _> = serde_json::from_str(&line).map_err(sqlx::Error::decode)?;
            line.insert("index".into(), place.into());
            if certificates > 0 {
                line.insert("certificate".into(), format!("/api/v1/jobs/{id}/certificates/{place}").into());
            }
            Ok(line)
        };
        Ok(Some(Job { results: rows.into_iter().map(result).collect::<Result<_>>()?, ..job }))
    }

    /// A job with its results left out, which is cheap enough to poll.
    pub(crate) async fn outline(&self, id: &str) -> Result<Option<Job>> {
        outline(&mut self.read().await?, id).await
    }

    /// Newest first.
    pub(crate) async fn jobs(&self, filter: &Filter, limit: i64) -> Result<Vec<Summary>> {
        let sql = summaries!(
            "($1 = '' OR state = $1) AND ($2 = 1 OR batch = $3)
             AND ($4 = '' OR (created, id) < (SELECT created, id FROM tarstuff_jobs WHERE id = $4))
             ORDER BY created DESC, id DESC LIMIT $5"
        );
        let state = filter.state.map_or("", JobState::name);
        let any_batch = i64::from(filter.batch.is_none());
        let batch = filter.batch.as_deref().unwrap_or_default();
        let after = filter.after.as_deref().unwrap_or_default();
        self.read().await?.rows(sql, params![state, any_batch, batch, after, limit]).await
    }

    /// The latest `limit`, newest first.
    pub(crate) async fn batches(&self, limit: i64) -> Result<Vec<BatchSummary>> {
        let sql = "
            SELECT batch AS name, MAX(j.changed) AS changed,
                CAST(COALESCE(MAX(b.puzzles), SUM(j.puzzles)) AS BIGINT) AS puzzles,
                COALESCE(MAX(b.finished), (
                    SELECT COUNT(*) FROM tarstuff_jobs AS k JOIN tarstuff_puzzles AS p ON job = k.id
                    WHERE k.batch = j.batch AND p.state NOT IN ('queued', 'running'))) AS finished,
                COUNT(*) FILTER (WHERE state = 'queued') AS queued,
                COUNT(*) FILTER (WHERE state = 'running') AS running,
                COUNT(*) FILTER (WHERE state = 'done') AS done,
                COUNT(*) FILTER (WHERE state = 'failed') AS failed,
                COUNT(*) FILTER (WHERE state = 'cancelled') AS cancelled
            FROM tarstuff_jobs AS j LEFT JOIN tarstuff_batches AS b ON b.name = batch
            WHERE batch <> '' GROUP BY batch ORDER BY 2 DESC LIMIT $1";
        self.read().await?.rows(sql, params![limit]).await
    }

    /// A puzzle's line as its worker stored it.
    pub(crate) async fn line(&self, id: &str, place: i64) -> Result<Option<String>> {
        let sql = "SELECT result FROM tarstuff_puzzles WHERE job = $1 AND place = $2 AND result <> ''";
        Ok(self.read().await?.row(sql, params![id, place]).await?.map(|(line,)| line))
    }

    pub(crate) async fn file(&self, id: &str, place: i64, file: File) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT content FROM tarstuff_files JOIN tarstuff_puzzles USING (ticket)
                   WHERE job = $1 AND place = $2 AND kind = $3";
        Ok(self.read().await?.row(sql, params![id, place, file.kind()]).await?.map(|(content,)| content))
    }

    /// How many jobs, and how many puzzles, are in each state.
    pub(crate) async fn census(&self) -> Result<[Vec<(String, i64)>; 2]> {
        let mut transaction = self.read().await?;
        Ok([
            transaction.rows("SELECT state, COUNT(*) FROM tarstuff_jobs GROUP BY state", &[]).await?,
            transaction.rows("SELECT state, COUNT(*) FROM tarstuff_puzzles GROUP BY state", &[]).await?,
        ])
    }
}

async fn outline(transaction: &mut Transaction, id: &str) -> Result<Option<Job>> {
    let Some(summary) = transaction.row(summaries!("id = $1"), params![id]).await? else { return Ok(None) };
    let sql = "SELECT place, name, value, bound, attempts AS attempt FROM tarstuff_puzzles
               WHERE job = $1 AND state = 'running' ORDER BY place";
    Ok(Some(Job { summary, running: transaction.rows(sql, params![id]).await?, results: Vec::new() }))
}
