//! The routes that show and cancel jobs.

use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Serialize;
use tarstuff_jobs::Order;
use tarstuff_puzzle::printable;
use tracing::info;
use utoipa::ToSchema;

use super::{App, Problem};
use crate::store::{BatchSummary, File, Filter, Job, Summary};

/// How long a cancellation waits for the workers to stop, so that its answer is nearly always final.
const CANCEL_WAIT: Duration = Duration::from_secs(2);
const MOST_BATCHES: i64 = 1000;

#[derive(Serialize, ToSchema)]
pub(super) struct JobPage {
    jobs: Vec<Summary>,
    /// Give this as `after` for the next page. It is null on the last.
    next: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Batches {
    batches: Vec<BatchSummary>,
}

pub(super) fn no_such_job() -> Problem {
    Problem::new(StatusCode::NOT_FOUND, "there is no such job")
}

/// Keeps anything that is no id out of the database and of headers.
pub(super) fn checked(id: &str) -> Result<&str, Problem> {
    if id.bytes().all(|byte| byte.is_ascii_alphanumeric()) { Ok(id) } else { Err(no_such_job()) }
}

pub(crate) async fn puzzle_count(app: &App, id: &str) -> Result<u32, Problem> {
    Ok(app.store.outline(checked(id)?).await?.ok_or_else(no_such_job)?.summary.puzzles as u32)
}

/// What a job was asked about one of its puzzles. `None` if it has no such puzzle, or could not read it.
pub(crate) async fn stored_order(app: &App, id: &str, index: u32) -> Result<Option<Order>, Problem> {
    let Some(json) = app.store.file(checked(id)?, index.into(), File::Order).await? else { return Ok(None) };
    app.quick.run(move || serde_json::from_slice(&json).map(Some).map_err(Problem::internal)).await
}

/// Gives a job's state, progress and results
#[utoipa::path(get, path = "/api/v1/jobs/{id}", tag = "jobs", operation_id = "job", params(("id" = String, Path)), responses((status = OK, description = "The job", body = Job)))]
pub(super) async fn get(State(app): State<App>, Path(id): Path<String>) -> Result<Json<Job>, Problem> {
    app.store.job(checked(&id)?).await?.map(Json).ok_or_else(no_such_job)
}

/// Lists jobs, newest first
#[utoipa::path(get, path = "/api/v1/jobs", tag = "jobs", operation_id = "jobs", params(Filter), responses((status = OK, description = "One page", body = JobPage)))]
pub(super) async fn list(
    State(app): State<App>,
    Query(mut filter): Query<Filter>,
) -> Result<Json<JobPage>, Problem> {
    let limit = filter.limit.unwrap_or(100);
    if !(1..=1000).contains(&limit) {
        return Err(Problem::bad("limit: give 1 to 1000"));
    }
    filter.batch = filter.batch.as_deref().map(printable);
    filter.after = filter.after.as_deref().map(printable);
    let mut jobs = app.store.jobs(&filter, limit + 1).await?;
    let has_more = jobs.len() as i64 > limit;
    jobs.truncate(limit as usize);
    let next = jobs.last().filter(|_| has_more).map(|job| job.id.clone());
    Ok(Json(JobPage { jobs, next }))
}

/// Cancels a job
///
/// Puzzles that never began are dropped, and the others end with their best so far. A finished job stays as it is.
#[utoipa::path(post, path = "/api/v1/jobs/{id}/cancel", tag = "jobs", params(("id" = String, Path)), responses((status = OK, description = "The job, which is still `running` if a worker is slow to stop", body = Job)))]
pub(super) async fn cancel(State(app): State<App>, Path(id): Path<String>) -> Result<Json<Job>, Problem> {
    if app.store.cancel(checked(&id)?).await? {
        tokio::spawn(app.sweeper.clone().wind_up(id.clone()));
    }
    let began = Instant::now();
    while !app.store.outline(&id).await?.ok_or_else(no_such_job)?.summary.state.is_final()
        && began.elapsed() < CANCEL_WAIT
    {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    info!(job = id, "asked to cancel");
    get(State(app), Path(id)).await
}

/// Cancels a job, just as its `cancel` does
#[utoipa::path(delete, path = "/api/v1/jobs/{id}", tag = "jobs", params(("id" = String, Path)), responses((status = OK, description = "The job", body = Job)))]
pub(super) async fn delete(app: State<App>, id: Path<String>) -> Result<Json<Job>, Problem> {
    cancel(app, id).await
}

/// Gives the certificate of one result
#[utoipa::path(get, path = "/api/v1/jobs/{id}/certificates/{index}", tag = "jobs", params(("id" = String, Path), ("index" = u32, Path, description = "The result's `index`")), responses((status = OK, description = "The certificate", body = Object)))]
pub(super) async fn certificate(
    State(app): State<App>,
    Path((id, index)): Path<(String, u32)>,
) -> Result<impl IntoResponse, Problem> {
    let certificate = app.store.file(checked(&id)?, index.into(), File::Certificate).await?;
    let certificate =
        certificate.ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "there is no such certificate"))?;
    let file = format!("attachment; filename=\"{id}-{index}.cert.json\"");
    Ok(([(CONTENT_TYPE, "application/json".to_owned()), (CONTENT_DISPOSITION, file)], certificate))
}

/// Lists the latest thousand batches, with their progress
#[utoipa::path(get, path = "/api/v1/batches", tag = "jobs", responses((status = OK, description = "Newest first", body = Batches)))]
pub(super) async fn batches(State(app): State<App>) -> Result<Json<Batches>, Problem> {
    Ok(Json(Batches { batches: app.store.batches(MOST_BATCHES).await? }))
}
