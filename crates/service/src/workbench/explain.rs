//! The route that draws a certificate's argument.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use tarstuff_draw::Picture as Drawing;
use tarstuff_jobs::words;
use tarstuff_proof::Certificate;
use tarstuff_puzzle::{Solution, Status};
use utoipa::ToSchema;

use super::render::Rendering;
use crate::api::{App, Problem, Upload};

#[derive(Serialize, ToSchema)]
pub(super) struct Checked {
    /// What it proves, or why it is not valid.
    reason: String,
    /// Null unless it is valid.
    proof: Option<Argument>,
}

#[derive(Serialize, ToSchema)]
struct Argument {
    /// Its puzzle, as `.room` text.
    puzzle: String,
    #[schema(value_type = String)]
    status: Status,
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
    /// The main reason, in a few words.
    summary: String,
    paragraphs: Vec<String>,
    #[serde(flatten)]
    rendering: Rendering,
}

/// Checks a certificate, and draws its argument on its room
///
/// The body is the certificate itself. A malformed or false one has no `proof`, and is no error.
#[utoipa::path(post, path = "/api/v1/explain", tag = "workbench", request_body = Object, responses((status = OK, description = "The verdict", body = Checked)))]
pub(super) async fn explain(State(app): State<App>, body: Upload) -> Result<Json<Checked>, Problem> {
    let work = move || match Certificate::read(&body[..]).and_then(|it| it.check().map(|()| it)) {
        Ok(certificate) => drawn(certificate),
        Err(refusal) => Checked { reason: refusal.to_string(), proof: None },
    };
    app.slow.run(move || Ok(Json(work()))).await
}

fn drawn(certificate: Certificate) -> Checked {
    let why = certificate.explain();
    let Certificate { puzzle, claim, .. } = certificate;
    let mut drawing = Drawing::of(&puzzle);
    drawing.explain(&why);
    let rendering = Rendering::new(&drawing, puzzle.name(), &words::caption(&puzzle, &claim, Some(&why)));
    Checked {
        reason: words::claim(&puzzle, &claim),
        proof: Some(Argument {
            puzzle: puzzle.to_string(),
            status: claim.status,
            solution: claim.solution,
            summary: why.summary,
            paragraphs: why.paragraphs,
            rendering,
        }),
    }
}
