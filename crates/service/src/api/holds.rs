//! The route that opens a hold. Nothing of it is kept.

use std::collections::HashMap;
use std::convert::Infallible;

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use tarstuff_hold::{Assumptions, Hold};
use tarstuff_jobs::input::{self, BadInput, Input, Selection};
use tarstuff_jobs::lines::{RoomLine, room_lines};
use utoipa::ToSchema;

use super::{App, Problem, Upload};

/// Stands for the file in each `source`. Its ending makes the reader insist on a hold.
pub(crate) const LABEL: &str = "upload.hold";

/// A `.hold` file, as the game exports it.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct HoldFile(Upload);

#[derive(Serialize, ToSchema)]
pub(super) struct HoldRooms {
    name: String,
    /// The rooms with tarstuff. Each has the fields of `rooms --json` and a `name`. Then it has its `puzzle` as
    /// `.room` text, with `assumed`, `left_out`, `unstable` and `impossible_carries_over`, or else an `error`.
    #[schema(value_type = Vec<Object>)]
    rooms: Vec<Room>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Room {
    Read {
        #[serde(flatten)]
        line: RoomLine,
        name: String,
        puzzle: String,
        #[serde(flatten)]
        assumptions: Option<Assumptions>,
    },
    Refused {
        #[serde(flatten)]
        line: Option<RoomLine>,
        name: String,
        error: String,
    },
}

/// Lists a hold's rooms, as puzzles
///
/// The body is the `.hold` file itself. To solve a room with its assumptions in the result, send the hold
/// as a job, with `room`.
#[utoipa::path(post, path = "/api/v1/holds", tag = "answers", request_body(content = HoldFile, content_type = "application/octet-stream"), responses((status = OK, description = "Its rooms", body = HoldRooms)))]
pub(super) async fn rooms(State(app): State<App>, body: Upload) -> Result<Json<HoldRooms>, Problem> {
    let file = HoldFile(body);
    let most = app.limits.queue.max(10_000);
    app.slow.run(move || read(&file.0, most).map(Json)).await
}

fn read(bytes: &[u8], most: usize) -> Result<HoldRooms, Problem> {
    let hold = Hold::read(bytes).map_err(|cause| BadInput::new(LABEL, cause))?;
    let mut lines: HashMap<_, _> =
        room_lines(LABEL, &hold, false).flatten().map(|it| (it.source.clone(), it)).collect();
    if lines.len() > most {
        return Err(Problem::too_large(format!("a hold may have at most {most} rooms with tarstuff")));
    }
    let mut rooms = Vec::new();
    let Ok(()) = input::for_each_in(LABEL, bytes, &Selection::default(), |input| {
        rooms.extend(match input {
            Ok(Input { source, puzzle, assumptions, .. }) => lines.remove(&source).map(|line| Room::Read {
                line,
                name: puzzle.name().to_owned(),
                puzzle: puzzle.to_string(),
                assumptions,
            }),
            Err(BadInput { source, name, message, .. }) => {
                Some(Room::Refused { line: lines.remove(&source), name, error: message })
            }
        });
        Ok::<_, Infallible>(())
    });
    Ok(HoldRooms { name: hold.name().to_owned(), rooms })
}
