//! The route that shows what is in a file, to choose from. Nothing of it is kept.

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};
use tarstuff_jobs::input::{self, BadInput, Input, Selection};
use tarstuff_puzzle::Model;
use utoipa::{IntoParams, ToSchema};

use super::origin::notes;
use crate::api::{App, Problem, Upload};

const MOST_PUZZLES: usize = 2000;
const LABEL: &str = "file";

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Reading {
    /// Reads rooms in the turn model, without any elements that it lacks.
    turns: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Contents {
    is_hold: bool,
    /// In a hold, only the rooms with tarstuff. A file that cannot be read at all is one entry with an `error`.
    puzzles: Vec<Choice>,
    /// Whether there are more than the 2,000 given.
    has_more: bool,
}

#[derive(Default, Serialize, ToSchema)]
struct Choice {
    name: String,
    /// Clean `.room` text; null if there is an `error`.
    puzzle: Option<String>,
    /// For a hold's room, the same below a comment that says where it came from and what it assumes.
    with_origin: Option<String>,
    /// An inline `<svg>`, which needs the tiles of `/tiles.svg` in its page.
    thumbnail: Option<String>,
    /// For a hold's room, what was assumed or left out, in sentences.
    notes: Vec<String>,
    error: Option<String>,
}

/// Lists the puzzles of a `.room` or `.hold` file, each with a thumbnail
///
/// The body is the file itself.
#[utoipa::path(post, path = "/api/v1/open", tag = "workbench", params(Reading), request_body(content = Vec<u8>, content_type = "application/octet-stream"), responses((status = OK, description = "Its puzzles", body = Contents)))]
pub(super) async fn open(
    State(app): State<App>,
    Query(reading): Query<Reading>,
    body: Upload,
) -> Result<Json<Contents>, Problem> {
    let mut selection = Selection::default();
    if reading.turns == Some(true) {
        selection.overrides.model = Some(Model::Turns);
        selection.overrides.omit_unknown = true;
    }
    app.lane_for(&body).run(move || Ok(Json(Contents::of(&body, &selection)))).await
}

impl Contents {
    fn of(file: &[u8], selection: &Selection) -> Self {
        let mut puzzles = Vec::new();
        let listed = input::for_each_in(LABEL, file, selection, |input| {
            if puzzles.len() == MOST_PUZZLES {
                return Err(());
            }
            puzzles.push(Choice::of(input));
            Ok(())
        });
        Self { is_hold: tarstuff_hold::looks_like_hold(file), puzzles, has_more: listed.is_err() }
    }
}

impl Choice {
    fn of(input: Result<Input, BadInput>) -> Self {
        match input {
            Ok(input) => Self {
                name: input.puzzle.name().to_owned(),
                puzzle: Some(input.puzzle.to_string()),
                with_origin: input.assumptions.is_some().then(|| input.to_text()),
                thumbnail: Some(tarstuff_draw::thumbnail(&input.puzzle, None)),
                notes: notes(&input),
                error: None,
            },
            Err(BadInput { name, cause, .. }) => Self { name, error: Some(cause), ..Self::default() },
        }
    }
}
