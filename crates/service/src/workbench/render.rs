//! The route that draws a puzzle or a solution as a file.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tarstuff_draw::Picture as Drawing;
use tarstuff_jobs::lines::VerifyLine;
use tarstuff_puzzle::{Solution, printable};
use utoipa::ToSchema;

use super::exchange::{answer, read};
use super::picture::Picture;
use crate::api::{App, Problem, Upload};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RenderRequest {
    /// `.room` text with one puzzle.
    #[schema(example = "TTT\nTTT\n")]
    puzzle: String,
    /// Steps to number.
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Rendering {
    picture: Picture,
    /// The same as an SVG file of its own, as `tarstuff render` writes it.
    file: String,
}

impl Rendering {
    pub(super) fn new(drawing: &Drawing, name: &str, caption: &[String]) -> Self {
        Self { picture: drawing.into(), file: drawing.document(&printable(name), caption) }
    }
}

/// Draws a puzzle, with the steps of a solution numbered
#[utoipa::path(post, path = "/api/v1/render", tag = "workbench", request_body = RenderRequest, responses((status = OK, description = "The picture", body = Rendering)))]
pub(super) async fn render(State(app): State<App>, body: Upload) -> Result<Json<Rendering>, Problem> {
    answer(app.lane_for(&body), body, |RenderRequest { puzzle, solution }| {
        let input = read(&puzzle)?;
        let (mut drawing, caption) = match &solution {
            Some(solution) => (
                Drawing::solved(&input.puzzle, solution),
                VerifyLine::of(&input, Some(solution))?.0.sentence(),
            ),
            None => (Drawing::of(&input.puzzle), format!("Goal: {}.", input.puzzle.goal())),
        };
        if let Some(puzzle) = input.puzzle.as_turns() {
            drawing.link(puzzle.scene());
        }
        Ok(Rendering::new(&drawing, input.puzzle.name(), &[caption]))
    })
    .await
}
