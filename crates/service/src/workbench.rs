//! The page at `/`, and the routes that draw and play puzzles for it. Any other client may use them too.
//!
//! The page knows no rule of the game: it sends `.room` text, and gets back pictures and what is legal.

mod explain;
mod files;
mod grid;
mod inspect;
mod open;
mod outlook;
mod picture;
mod play;
mod positions;
mod render;

use axum::Json;
use serde::de::DeserializeOwned;
use tarstuff_jobs::input::Input;
use tarstuff_puzzle::AnyPuzzle;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::{App, Lane, Problem, Upload};

pub(crate) fn router() -> OpenApiRouter<App> {
    OpenApiRouter::from(files::router())
        .routes(routes!(open::open))
        .routes(routes!(inspect::inspect))
        .routes(routes!(play::play))
        .routes(routes!(outlook::outlook))
        .routes(routes!(render::render))
        .routes(routes!(explain::explain))
}

/// Reads a JSON request and answers it, all off the async threads.
async fn answer<Q: DeserializeOwned + 'static, A: Send + 'static>(
    lane: &Lane,
    body: Upload,
    work: fn(Q) -> Result<A, Problem>,
) -> Result<Json<A>, Problem> {
    lane.run(move || {
        let request = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(&body));
        work(request.map_err(Problem::bad)?).map(Json)
    })
    .await
}

fn read(text: &str) -> Result<Input, Problem> {
    let puzzle: AnyPuzzle = text.parse().map_err(|error| Problem::bad(format!("puzzle: {error}")))?;
    Ok(Input::new("puzzle".to_owned(), puzzle))
}
