//! The routes that make jobs.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use tarstuff_jobs::request::Solutions;
use tarstuff_jobs::{Intent, Order, Task};
use tarstuff_puzzle::{Solution, Square, printable};
use tracing::info;
use ulid::Ulid;
use utoipa::ToSchema;

use super::fields::Fields;
use super::request::{Purpose, Puzzles, Search};
use super::{App, Limits, Problem, Upload};
use crate::store::{JobState, NewJob, NewPuzzle};

const LONGEST_BATCH_NAME: usize = 200;

#[derive(ToSchema)]
struct JobRequest {
    #[serde(flatten)]
    puzzles: Puzzles,
    #[serde(flatten)]
    search: Search,
    #[serde(flatten)]
    filing: Filing,
}

#[derive(ToSchema)]
struct AuditRequest {
    #[serde(flatten)]
    job: JobRequest,
    #[serde(flatten)]
    design: Design,
}

#[derive(Deserialize, ToSchema)]
struct Filing {
    /// Lists the job under this batch.
    #[schema(max_length = 200)]
    batch: Option<String>,
}

/// What the designer says about the level.
#[derive(Deserialize, ToSchema)]
struct Design {
    /// The intended solution. The default is the puzzle's own, or the cuts of the room's demo, or the best.
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
    /// Cuts that every solution is meant to need.
    #[schema(value_type = Vec<String>)]
    #[serde(default)]
    lynchpins: Vec<Square>,
    /// A wrong attempt, to find the step at which it became hopeless.
    #[schema(value_type = Option<String>)]
    attempt: Option<Solution>,
    /// How many different solutions to list. The default is 5.
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    solutions: Option<Solutions>,
}

#[derive(Serialize, ToSchema)]
struct Accepted {
    id: String,
    state: JobState,
    /// How many puzzles it has, those that cannot be read included.
    puzzles: usize,
}

/// Queues a job that solves puzzles
///
/// Once this has answered, the job is on disk. A puzzle that cannot be read gets an error line among the
/// results, unless none can be read: then the answer is 400.
#[utoipa::path(post, path = "/api/v1/jobs", tag = "jobs", request_body = JobRequest, responses((status = ACCEPTED, description = "It is queued", body = Accepted)))]
pub(super) async fn solve(State(app): State<App>, body: Upload) -> Result<Response, Problem> {
    submit(app, body, |mut fields| {
        let job = JobRequest::take(&mut fields)?;
        fields.finish()?;
        Ok((job, Task::Solve))
    })
    .await
}

/// Queues a job that audits levels
///
/// Its results are the lines of `tarstuff audit --json`.
#[utoipa::path(post, path = "/api/v1/audit", tag = "jobs", request_body = AuditRequest, responses((status = ACCEPTED, description = "It is queued", body = Accepted)))]
pub(super) async fn audit(State(app): State<App>, body: Upload) -> Result<Response, Problem> {
    submit(app, body, |mut fields| {
        let request = AuditRequest { job: JobRequest::take(&mut fields)?, design: fields.take()? };
        fields.finish()?;
        let Design { solution, lynchpins, attempt, solutions } = request.design;
        let solutions = solutions.unwrap_or(Solutions::DEFAULT).get();
        Ok((request.job, Task::Audit(Intent { solution, lynchpins, attempt, solutions })))
    })
    .await
}

async fn submit(
    app: App,
    body: Upload,
    read: fn(Fields) -> Result<(JobRequest, Task), Problem>,
) -> Result<Response, Problem> {
    let limits = app.limits;
    let lane = app.lane_for(&body);
    let prepare = move || {
        let (request, task) = read(Fields::read(&body)?)?;
        request.job(&task, &limits)
    };
    let job = lane.run(prepare).await?;
    if !app.store.submit(&job, limits.queue).await? {
        return Err(Problem::busy(format!("the queue is full: at most {} puzzles may wait", limits.queue)));
    }
    let location = format!("/api/v1/jobs/{}", job.id);
    let puzzles = job.puzzles.len();
    info!(job = job.id, kind = job.kind, puzzles, "job accepted");
    let accepted = Accepted { id: job.id, state: JobState::Queued, puzzles };
    Ok((StatusCode::ACCEPTED, [(LOCATION, location)], Json(accepted)).into_response())
}

impl JobRequest {
    fn take(fields: &mut Fields) -> Result<Self, Problem> {
        Ok(Self { puzzles: Puzzles::take(fields)?, search: Search::take(fields)?, filing: fields.take()? })
    }

    fn job(self, task: &Task, limits: &Limits) -> Result<NewJob, Problem> {
        let settings = self.search.settings(limits)?;
        let batch = self.filing.batch.unwrap_or_default();
        if batch.chars().count() > LONGEST_BATCH_NAME {
            return Err(Problem::bad(format!("batch: give at most {LONGEST_BATCH_NAME} characters")));
        }
        let mut puzzles = Vec::new();
        let mut first_bad = None;
        let mut bytes = 0;
        let purpose = if let Task::Audit(_) = task { Purpose::Audit } else { Purpose::Solve };
        self.puzzles.for_each(purpose, |input| {
            let input = input.and_then(|input| match task {
                Task::Audit(intent) => intent.brief(&input).map(|_| input),
                Task::Solve => Ok(input),
            });
            let puzzle = match input {
                Ok(input) => NewPuzzle::new(&Order { task: task.clone(), ..Order::new(&input, settings) }),
                Err(bad) => {
                    let puzzle = NewPuzzle::unreadable(&bad);
                    first_bad.get_or_insert(bad);
                    puzzle
                }
            };
            bytes += puzzle.order.as_ref().map_or_else(String::len, Vec::len) as u64;
            puzzles.push(puzzle);
            if puzzles.len() > limits.queue {
                return Err(Problem::too_large(format!("a job may have at most {} puzzles", limits.queue)));
            }
            // Holds are compressed, and an intended solution is copied into every order.
            if bytes > limits.body.saturating_mul(4).max(1 << 26) {
                return Err(Problem::too_large(
                    "the job is too large once unpacked; send fewer puzzles at a time",
                ));
            }
            Ok(())
        })?;
        if puzzles.iter().all(|puzzle| puzzle.order.is_err()) {
            return Err(first_bad.map_or_else(|| Problem::bad("no room has any tarstuff"), Problem::from));
        }
        Ok(NewJob {
            id: Ulid::generate().to_string(),
            kind: NewJob::kind(task),
            batch: printable(&batch),
            puzzles,
        })
    }
}
