//! The routes that make jobs.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use tarstuff_hold::Hold;
use tarstuff_jobs::input::{self, BadInput, Input};
use tarstuff_jobs::request::{self, Scope, Solutions};
use tarstuff_jobs::{Intent, Task};
use tarstuff_puzzle::{Solution, Square};
use tracing::info;
use utoipa::ToSchema;

use super::fields::Fields;
use super::intake::Intake;
use super::request::{Purpose, Puzzles, Search, decoded};
use super::{App, Limits, Problem, Upload, holds};
use crate::store::{JobState, NewJob};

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

#[derive(ToSchema)]
struct SurveyRequest {
    #[serde(flatten)]
    versions: Versions,
    #[serde(flatten)]
    scope: Scope,
    #[serde(flatten)]
    #[schema(inline)]
    limits: request::Limits,
    #[serde(flatten)]
    filing: Filing,
}

#[derive(Deserialize, ToSchema)]
struct Versions {
    /// A `.hold` file in base64.
    hold: String,
    /// An earlier version of it, likewise.
    against: Option<String>,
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
    /// The intended cuts or keys. The default is the puzzle's own, or the room's demo, or the best.
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
    /// Cuts that every solution is meant to need, or in the turn model orbs, plates and potions.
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
    submit(app, body, |mut fields, limits| {
        let job = JobRequest::take(&mut fields)?;
        fields.finish()?;
        job.job(Task::Solve, limits)
    })
    .await
}

/// Queues a job that audits levels
///
/// Its results are the lines of `tarstuff audit --json`.
#[utoipa::path(post, path = "/api/v1/audit", tag = "jobs", request_body = AuditRequest, responses((status = ACCEPTED, description = "It is queued", body = Accepted)))]
pub(super) async fn audit(State(app): State<App>, body: Upload) -> Result<Response, Problem> {
    submit(app, body, |mut fields, limits| {
        let request = AuditRequest { job: JobRequest::take(&mut fields)?, design: fields.take()? };
        fields.finish()?;
        let Design { solution, lynchpins, attempt, solutions } = request.design;
        let solutions = solutions.unwrap_or(Solutions::DEFAULT).get();
        request.job.job(Task::Audit(Intent { solution, lynchpins, attempt, solutions }), limits)
    })
    .await
}

/// Queues a job that surveys a hold
///
/// Its results are the lines of `tarstuff survey --json`. Each room gets one try, with the whole time limit.
#[utoipa::path(post, path = "/api/v1/survey", tag = "jobs", request_body = SurveyRequest, responses((status = ACCEPTED, description = "It is queued", body = Accepted)))]
pub(super) async fn survey(State(app): State<App>, body: Upload) -> Result<Response, Problem> {
    submit(app, body, |mut fields, limits| {
        let request = SurveyRequest::take(&mut fields)?;
        fields.finish()?;
        request.job(limits)
    })
    .await
}

async fn submit(
    app: App,
    body: Upload,
    read: fn(Fields, &Limits) -> Result<NewJob, Problem>,
) -> Result<Response, Problem> {
    let limits = app.limits;
    let lane = app.lane_for(&body);
    let job = lane.run(move || read(Fields::read(&body)?, &limits)).await?;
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

    fn job(self, task: Task, limits: &Limits) -> Result<NewJob, Problem> {
        let mut intake = Intake::new(task.clone(), &self.search, self.filing.batch, limits)?;
        let purpose = if let Task::Audit(intent) = &task { Purpose::Audit(intent) } else { Purpose::Solve };
        self.puzzles
            .for_each(purpose, |input| intake.add(input.and_then(|input| suited_to(&task, input))))?;
        intake.finish()
    }
}

/// Refuses at once a puzzle that a worker would refuse.
fn suited_to(task: &Task, input: Input) -> Result<Input, BadInput> {
    if let Task::Audit(intent) = task {
        intent.brief(&input)?;
    }
    Ok(input)
}

impl SurveyRequest {
    fn take(fields: &mut Fields) -> Result<Self, Problem> {
        Ok(Self {
            versions: fields.take()?,
            scope: fields.take()?,
            limits: fields.take()?,
            filing: fields.take()?,
        })
    }

    fn job(self, most: &Limits) -> Result<NewJob, Problem> {
        let against = self.versions.against.as_deref().map(earlier_hold).transpose()?;
        let selection = self.scope.selection(against);
        let mut intake = Intake::new(Task::Survey, &Search::within(self.limits), self.filing.batch, most)?;
        let hold = decoded("hold", &self.versions.hold)?;
        input::for_each_in(holds::LABEL, &hold[..], &selection, |input| intake.add(input))?;
        intake.finish()
    }
}

fn earlier_hold(base64: &str) -> Result<Hold, Problem> {
    Hold::read(&decoded("against", base64)?[..]).map_err(|cause| Problem::bad(format!("against: {cause}")))
}
