//! The routes that lay a hold's rooms out as maps, from the hold itself or from a survey of it.

use axum::Json;
use axum::extract::{Path, State};
use serde::Serialize;
use tarstuff_draw::{thumbnail, thumbnail_of_scene};
use tarstuff_hold::{Demo, Hold, HoldRoom};
use tarstuff_jobs::input::{Input, listed_rooms};
use tarstuff_puzzle::{AnyPuzzle, Kind, Overrides};
use utoipa::ToSchema;

use super::origin::place;
use crate::api::{App, HOLD_LABEL, Problem, Upload, puzzle_count, stored_order};

/// Later rooms are listed without a picture.
const MOST_THUMBNAILS: usize = 2000;

#[derive(Default, Serialize, ToSchema)]
pub(super) struct Atlas {
    /// What the hold is called.
    name: String,
    /// Level by level.
    rooms: Vec<MappedRoom>,
}

#[derive(Serialize, ToSchema)]
struct MappedRoom {
    /// Tells it from the rooms of any hold.
    place: String,
    /// In a survey's atlas, its place among the job's puzzles.
    index: Option<u32>,
    /// What a survey's result calls it.
    source: String,
    name: String,
    level: String,
    /// Tells its level from others of the same name.
    level_id: i64,
    /// Such as `1N2E`.
    position: String,
    /// How many rooms east of its level's entrance it lies.
    x: i64,
    /// How many rooms south.
    y: i64,
    has_tarstuff: bool,
    /// How many of the hold's demos are of this room.
    demos: usize,
    /// An inline `<svg>`, which needs the tiles of `/tiles.svg` in its page.
    thumbnail: Option<String>,
}

/// Lists all the rooms of a hold, with their places on the maps of its levels
///
/// The body is the `.hold` file itself. Nothing of it is kept.
#[utoipa::path(post, path = "/api/v1/atlas", tag = "workbench", operation_id = "atlas", request_body(content = Vec<u8>, content_type = "application/octet-stream"), responses((status = OK, description = "Its rooms", body = Atlas)))]
pub(super) async fn of_hold(State(app): State<App>, body: Upload) -> Result<Json<Atlas>, Problem> {
    let work = move || {
        let hold = Hold::read(&body[..]).map_err(Problem::bad)?;
        let demos = hold.demos();
        let mut rooms = Vec::new();
        for (source, room) in listed_rooms(HOLD_LABEL, &hold, true) {
            let thumbnail = if rooms.len() < MOST_THUMBNAILS { thumbnail_of_room(room) } else { None };
            rooms.push(MappedRoom::of_hold(source, room, &demos, thumbnail));
        }
        Ok(Json(Atlas { name: hold.name().to_owned(), rooms }))
    };
    app.slow.run(work).await
}

/// Lists the rooms of a survey, with their places on the maps of their levels
#[utoipa::path(get, path = "/api/v1/jobs/{id}/atlas", tag = "workbench", operation_id = "survey_atlas", params(("id" = String, Path)), responses((status = OK, description = "The rooms that it surveys", body = Atlas)))]
pub(super) async fn of_survey(
    State(app): State<App>,
    Path(id): Path<String>,
) -> Result<Json<Atlas>, Problem> {
    let mut atlas = Atlas::default();
    for index in 0..puzzle_count(&app, &id).await? {
        let Some(order) = stored_order(&app, &id, index).await? else { continue };
        if let Some(whole) = order.input.dossier.as_ref().and_then(|dossier| dossier.atlas.as_ref()) {
            atlas.name.clone_from(&whole.name);
        }
        let is_drawn = atlas.rooms.len() < MOST_THUMBNAILS;
        atlas.rooms.push(app.quick.run(move || MappedRoom::of_survey(&order.input, index, is_drawn)).await?);
    }
    Ok(Json(atlas))
}

impl MappedRoom {
    fn of_hold(source: String, room: HoldRoom, demos: &[Demo], thumbnail: Option<String>) -> Self {
        let address = room.address();
        let (x, y) = room.offset();
        Self {
            place: place(&address),
            index: None,
            source,
            name: room.name(),
            level: room.level().to_owned(),
            level_id: room.level_id(),
            position: room.position(),
            x,
            y,
            has_tarstuff: Kind::ALL.into_iter().any(|kind| room.count(kind) != Ok(0)),
            demos: demos.iter().filter(|demo| demo.is_of(&address)).count(),
            thumbnail,
        }
    }

    fn of_survey(input: &Input, index: u32, is_drawn: bool) -> Result<Self, Problem> {
        let dossier = input.dossier.as_ref().ok_or_else(|| Problem::bad("this job is no survey"))?;
        let (x, y) = dossier.offset;
        Ok(Self {
            place: place(&dossier.address),
            index: Some(index),
            source: input.source.clone(),
            name: input.puzzle.name().to_owned(),
            level: dossier.level.clone(),
            level_id: dossier.level_id,
            position: dossier.room.clone(),
            x,
            y,
            has_tarstuff: has_tarstuff(&input.puzzle),
            demos: dossier.demos.len(),
            thumbnail: is_drawn.then(|| small(&input.puzzle)),
        })
    }
}

/// A room without a way in has no form in the turn model, and a damaged one has none at all.
fn thumbnail_of_room(room: HoldRoom) -> Option<String> {
    let mut overrides = Overrides::default();
    overrides.omit_unknown = true;
    let in_turns = room.turn_puzzle(&overrides).map(|(puzzle, _)| AnyPuzzle::from(puzzle));
    let puzzle = in_turns.or_else(|_| room.puzzle(&Overrides::default()).map(|(puzzle, _)| puzzle.into()));
    puzzle.ok().as_ref().map(small)
}

fn small(puzzle: &AnyPuzzle) -> String {
    match puzzle.as_turns() {
        Some(turns) => thumbnail_of_scene(turns.scene()),
        None => thumbnail(puzzle, None),
    }
}

fn has_tarstuff(puzzle: &AnyPuzzle) -> bool {
    match puzzle {
        AnyPuzzle::Turns(turns) => {
            turns.scene().squares().any(|square| turns.scene()[square].kind().is_some())
        }
        AnyPuzzle::Cuts(cuts) => cuts.room().tarstuff().next().is_some(),
        _ => false,
    }
}
