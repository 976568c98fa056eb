//! The routes that write files for the game.

use axum::Json;
use axum::extract::State;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use tarstuff_hold::{NewLevel, write_hold};
use tarstuff_jobs::demo::NewDemo;
use tarstuff_jobs::words;
use tarstuff_puzzle::Solution;
use tarstuff_turns::{Route, replay_commands};
use utoipa::ToSchema;

use super::exchange::{answer, read, small_search};
use crate::api::{App, Problem, Upload};

const NO_HOLD: &str = "a demo needs a room of a hold, unedited and in the turn model; \
                       any other room can be saved as a hold, with its keys as a demo";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SaveRequest {
    /// `.room` text with one puzzle.
    #[schema(example = "@TTT\n.TTT\n")]
    puzzle: String,
    /// Keys. The default is the puzzle's own solution.
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Saved {
    /// The file in base64.
    file: String,
    /// What is in it, as a sentence.
    summary: String,
    /// Each way in which the game may take it otherwise than was meant.
    warnings: Vec<String>,
}

/// Writes keys as a `.demo` file
///
/// The puzzle must carry the origin that `room` gave it. The demo goes on to walk out of the room, if a search
/// of 2 seconds finds how.
#[utoipa::path(post, path = "/api/v1/demo", tag = "workbench", request_body = SaveRequest, responses((status = OK, description = "The demo", body = Saved)))]
pub(super) async fn demo(State(app): State<App>, body: Upload) -> Result<Json<Saved>, Problem> {
    answer(&app.slow, body, |SaveRequest { puzzle, solution }| {
        let input = read(&puzzle)?;
        let puzzle = input.puzzle.as_turns().ok_or_else(|| Problem::bad(NO_HOLD))?;
        let keys = solution.as_ref().or(input.puzzle.solution()).and_then(Solution::commands);
        let keys = keys.ok_or_else(|| Problem::bad("solution: give keys, such as 66wq5"))?;
        let play = replay_commands(puzzle, &keys);
        if let Some((step, cause)) =
            words::failed_command(&play, &keys).filter(|_| (play.turns() as usize) < keys.len())
        {
            return Err(Problem::bad(format!("solution: it is illegal at step {step}: {cause}")));
        }

        let demo = NewDemo::of(&input, &Route::new(play.start(), keys), &small_search());
        let demo = demo.ok_or_else(|| Problem::bad(NO_HOLD))?;
        let mut file = Vec::new();
        demo.write(&mut file).map_err(Problem::bad)?;
        let kind = if demo.is_victory { "a victory" } else { "no victory" };
        let summary = format!("The demo has {}, and is {kind}.", words::moves(demo.moves as u32));
        Ok(Saved { file: BASE64_STANDARD.encode(file), summary, warnings: demo.flaws })
    })
    .await
}

/// Writes a room as a `.hold` file, with any keys as its demo
#[utoipa::path(post, path = "/api/v1/export", tag = "workbench", request_body = SaveRequest, responses((status = OK, description = "The hold", body = Saved)))]
pub(super) async fn export(State(app): State<App>, body: Upload) -> Result<Json<Saved>, Problem> {
    answer(app.lane_for(&body), body, |SaveRequest { puzzle, solution }| {
        let input = read(&puzzle)?;
        let solution = solution.as_ref().or(input.puzzle.solution());
        let level = NewLevel::new(&input.puzzle, solution).map_err(Problem::bad)?;
        let mut warnings = words::lost_on_reading(&input);
        warnings.extend_from_slice(level.warnings());
        let demo = if level.has_demo() { "a demo" } else { "no demo" };
        let summary = format!("The hold has this room as its only level, with {demo}.");
        let name = if input.puzzle.name().is_empty() { "Untitled" } else { input.puzzle.name() };
        let mut file = Vec::new();
        write_hold(name, &[level], &mut file).map_err(Problem::bad)?;
        Ok(Saved { file: BASE64_STANDARD.encode(file), summary, warnings })
    })
    .await
}
