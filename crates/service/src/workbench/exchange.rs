//! What the routes of the workbench share.

use axum::Json;
use serde::de::DeserializeOwned;
use tarstuff_jobs::input::Input;
use tarstuff_puzzle::AnyPuzzle;
use tarstuff_solver::Options;

use crate::api::{Lane, Problem, Upload};

/// Reads a JSON request and answers it, all off the async threads.
pub(super) async fn answer<Q: DeserializeOwned + 'static, A: Send + 'static>(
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

/// The one puzzle of a text, with its provenance.
pub(super) fn read(text: &str) -> Result<Input, Problem> {
    let puzzle: AnyPuzzle = text.parse().map_err(|error| Problem::bad(format!("puzzle: {error}")))?;
    Ok(Input::from_text("puzzle".to_owned(), puzzle, text))
}

/// A search that is no job runs inside the server, so it gets little.
pub(super) fn small_search() -> Options {
    let mut options = Options::default();
    options.memory_limit = 256 << 20;
    options.threads = 1;
    options
}
