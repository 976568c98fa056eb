//! The routes that judge an answer. They search for nothing, so they need no job.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};
use tarstuff_jobs::lines::{CheckLine, VerifyLine};
use tarstuff_puzzle::Solution;
use utoipa::ToSchema;

use super::fields::Fields;
use super::request::{Purpose, Puzzles};
use super::{App, Problem, Upload};

#[derive(ToSchema)]
struct VerifyRequest {
    #[serde(flatten)]
    puzzles: Puzzles,
    #[serde(flatten)]
    steps: Steps,
}

#[derive(Deserialize, ToSchema)]
#[schema(as = Play)]
struct Steps {
    /// Steps, such as `3,2 4,5`, or keys. The default is the puzzle's own solution, or the hold's demo.
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
}

/// Replays a solution of one puzzle
///
/// An illegal solution is an answer and no error: see `legal`, `meets_goal` and `failed_step`.
#[utoipa::path(post, path = "/api/v1/verify", tag = "answers", request_body = VerifyRequest, responses((status = OK, description = "A line of `verify --json`", body = Object)))]
pub(super) async fn verify(State(app): State<App>, body: Upload) -> Result<Json<Value>, Problem> {
    app.lane_for(&body).run(move || replay(&body).map(Json)).await
}

fn replay(body: &[u8]) -> Result<Value, Problem> {
    let mut fields = Fields::read(body)?;
    let request = VerifyRequest { puzzles: Puzzles::take(&mut fields)?, steps: fields.take()? };
    fields.finish()?;
    let solution = request.steps.solution.as_ref();
    let mut only = None;
    request.puzzles.for_each(Purpose::Verify(solution), |input| match only.replace(input?) {
        None => Ok(()),
        Some(_) => Err(Problem::bad("there are several puzzles; send one, or choose it with `room`")),
    })?;
    let input = only.ok_or_else(|| Problem::bad("no room has any tarstuff"))?;
    Ok(json!(VerifyLine::of(&input, solution)?.0))
}

/// Checks a certificate, and explains it
///
/// The body is the certificate itself. A malformed one is not `valid`, and no error.
#[utoipa::path(post, path = "/api/v1/check", tag = "answers", request_body = Object, responses((status = OK, description = "A line of `check --explain --json`", body = Object)))]
pub(super) async fn check(State(app): State<App>, body: Upload) -> Result<Json<CheckLine>, Problem> {
    app.slow.run(move || Ok(Json(CheckLine::of("certificate", &body[..], None, true)))).await
}
