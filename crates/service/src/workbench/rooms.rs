//! The routes that take one room, or some demos, out of a hold. Nothing of it is kept.

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};
use tarstuff_hold::{Demo, Hold, HoldRoom, looks_like_hold};
use tarstuff_jobs::input::{BadInput, demo_as_input, room_as_text};
use tarstuff_jobs::lines::VerifyLine;
use tarstuff_puzzle::{Model, Overrides};
use utoipa::{IntoParams, ToSchema};

use super::exchange::answer;
use super::origin::place;
use crate::api::{App, Problem, Upload, decoded};

const MOST_DEMOS: usize = 200;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Choice {
    /// The room's `place` in the hold's `atlas`.
    place: String,
    /// Reads it in the cut model.
    #[serde(default)]
    in_cuts: bool,
    /// In the turn model, opens master and hold-complete walls.
    #[serde(default)]
    mastered: bool,
    /// In the turn model, toggles blue gates, as in a level that is complete.
    #[serde(default)]
    level_complete: bool,
}

#[derive(Serialize, ToSchema)]
pub(super) struct OpenedRoom {
    /// `.room` text, below a comment for its origin. If the room has no known way in, it lacks a start.
    puzzle: String,
    /// The first 200 of the hold's demos of this room.
    demos: Vec<CheckedDemo>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DemosRequest {
    /// A `.hold` file in base64.
    hold: String,
    /// A `.demo` file in base64.
    demo: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Demos {
    /// The first 200 in the file.
    demos: Vec<CheckedDemo>,
}

#[derive(Serialize, ToSchema)]
struct CheckedDemo {
    /// Among the demos of its file, from 1.
    number: usize,
    /// That of its room.
    place: String,
    /// The room as the demo finds it, with the demo's start and keys. Null if it cannot be played.
    puzzle: Option<String>,
    /// `works`, `broken`, or `unchecked` if the room has what the turn model lacks.
    verdict: &'static str,
    /// What it does, or what is wrong, to follow "the demo".
    outcome: String,
}

/// Gives one room of a hold as a puzzle, and checks its demos
///
/// The body is the `.hold` file itself. In the turn model the goal is `win`, and any element that the model
/// lacks is left out, which the puzzle's origin then says.
#[utoipa::path(post, path = "/api/v1/room", tag = "workbench", params(Choice), request_body(content = Vec<u8>, content_type = "application/octet-stream"), responses((status = OK, description = "The room", body = OpenedRoom)))]
pub(super) async fn room(
    State(app): State<App>,
    Query(choice): Query<Choice>,
    body: Upload,
) -> Result<Json<OpenedRoom>, Problem> {
    app.slow.run(move || open(&body, &choice).map(Json)).await
}

/// Checks the demos of a `.demo` file, as `verify` does
#[utoipa::path(post, path = "/api/v1/demos", tag = "workbench", request_body = DemosRequest, responses((status = OK, description = "Each demo", body = Demos)))]
pub(super) async fn demos(State(app): State<App>, body: Upload) -> Result<Json<Demos>, Problem> {
    answer(&app.slow, body, |request: DemosRequest| {
        let hold = Hold::read(&decoded("hold", &request.hold)?[..]).map_err(Problem::bad)?;
        let file = decoded("demo", &request.demo)?;
        // The game wraps a demo as it does a hold.
        if !looks_like_hold(&file) {
            return Err(Problem::bad("it is no demo as the game writes one; export it from the game again"));
        }
        let read = Demo::read_all(&file[..]).map_err(Problem::bad)?;
        let of_this_hold =
            (1..).zip(read).filter_map(|(number, demo)| Some((number, hold.room_of(&demo)?, demo)));
        let checked = of_this_hold.map(|(number, room, demo)| CheckedDemo::of(number, room, demo, false));
        let demos: Vec<CheckedDemo> = checked.take(MOST_DEMOS).collect();
        if demos.is_empty() {
            let name = hold.name();
            return Err(Problem::bad(format!("its room is not in \"{name}\"; open its own hold first")));
        }
        Ok(Demos { demos })
    })
    .await
}

fn open(bytes: &[u8], choice: &Choice) -> Result<OpenedRoom, Problem> {
    let hold = Hold::read(bytes).map_err(Problem::bad)?;
    let room = hold.rooms().find(|room| place(&room.address()) == choice.place);
    let room = room.ok_or_else(|| Problem::bad("place: the hold has no such room"))?;

    let mut overrides = Overrides::default();
    if choice.in_cuts {
        overrides.model = Some(Model::Cuts);
    } else {
        overrides.omit_unknown = true;
        overrides.mastered = choice.mastered;
        overrides.level_complete = choice.level_complete;
    }
    let puzzle = room_as_text(room, &overrides)?;

    let address = room.address();
    let own = (1..).zip(hold.demos()).filter(|(_, demo)| demo.is_of(&address));
    let checked = own.map(|(number, demo)| CheckedDemo::of(number, room, demo, choice.mastered));
    Ok(OpenedRoom { puzzle, demos: checked.take(MOST_DEMOS).collect() })
}

impl CheckedDemo {
    fn of(number: usize, room: HoldRoom, demo: Demo, is_mastered: bool) -> Self {
        let (puzzle, verdict, outcome) = match check(room, demo, is_mastered) {
            Ok((puzzle, verdict, outcome)) => (Some(puzzle), verdict, outcome),
            Err(bad) => (None, "unchecked", format!("cannot be played: {}", bad.cause)),
        };
        Self { number, place: place(&room.address()), puzzle, verdict, outcome }
    }
}

/// Its puzzle, its verdict and its outcome.
fn check(room: HoldRoom, demo: Demo, is_mastered: bool) -> Result<(String, &'static str, String), BadInput> {
    let mut overrides = Overrides::default();
    overrides.omit_unknown = true;
    overrides.mastered = is_mastered;
    let claims_victory = demo.claims_victory();
    let input = demo_as_input(room, demo, &overrides)?;
    let (line, _) = VerifyLine::of(&input, None)?;
    let omitted = input.assumptions.as_ref().map(|it| it.omitted.join("; ")).unwrap_or_default();
    let (verdict, outcome) = match line.fault_of_demo(claims_victory) {
        _ if !omitted.is_empty() => {
            ("unchecked", format!("cannot be checked, since it is played here without {omitted}"))
        }
        Some(fault) => ("broken", format!("is broken: {fault}")),
        None => match &line.reason {
            Some(death) => ("works", format!("plays as it was recorded, and {death}")),
            None => ("works", line.outcome.clone()),
        },
    };
    Ok((input.to_text(), verdict, outcome))
}
