//! The route that an editor asks after every stroke.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tarstuff_draw::{Frame, Picture as Drawing};
use tarstuff_proof::Blob;
use tarstuff_puzzle::{
    AnyPuzzle, BlobPuzzle, Colour, Corner, Goal, ReadError, Room, Setup, Solution, Square,
};
use utoipa::ToSchema;

use super::exchange::answer;
use super::grid::{Grid, map_for, plain_room};
use super::picture::{Picture, tile};
use super::positions;
use crate::api::{App, Problem, Upload};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct InspectRequest {
    /// `.room` text with one puzzle, which may be unfinished.
    #[schema(example = "TTT\nTTT\n")]
    puzzle: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Inspection {
    /// The puzzle as clean `.room` text; null if there is a `problem`.
    text: Option<String>,
    /// Why the room is no puzzle yet.
    problem: Option<String>,
    name: String,
    /// `cuts`, `turns` or `blobs`.
    model: &'static str,
    #[schema(value_type = String)]
    goal: Goal,
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
    /// Null for blobs beyond the largest room, and for anything that only the turn model has.
    grid: Option<Grid>,
    /// It has the aids too, in the classes `mark-light`, `mark-dark`, `mark-cuttable` and `value`.
    picture: Picture,
    #[serde(flatten)]
    aids: Aids,
}

#[derive(Default, Serialize, ToSchema)]
struct Aids {
    /// The light enclosed corners, each named after the square to its north-west; or the blobs on light squares.
    #[schema(value_type = Vec<String>)]
    light: Vec<Square>,
    /// The same for dark.
    #[schema(value_type = Vec<String>)]
    dark: Vec<Square>,
    /// The squares that can be cut first, from any entrance.
    #[schema(value_type = Vec<String>)]
    cuttable: Vec<Square>,
    /// The tarstuff that is part of no 2x2 block.
    #[schema(value_type = Vec<String>)]
    unstable: Vec<Square>,
    /// Each blob of tarstuff.
    blobs: Vec<BlobValue>,
}

#[derive(Serialize, ToSchema)]
struct BlobValue {
    kind: String,
    /// A square near its middle.
    #[schema(value_type = String)]
    at: Square,
    corners: usize,
    /// Light corners less dark ones. No cut in tar changes it.
    value: i64,
}

/// Draws a puzzle, with its enclosed corners, the value of each blob, and the cuttable squares
///
/// A room that is no puzzle yet, as with unstable tarstuff, is an answer with a `problem`. Only text that
/// cannot be drawn is an error.
#[utoipa::path(post, path = "/api/v1/inspect", tag = "workbench", request_body = InspectRequest, responses((status = OK, description = "What is in it", body = Inspection)))]
pub(super) async fn inspect(State(app): State<App>, body: Upload) -> Result<Json<Inspection>, Problem> {
    answer(app.lane_for(&body), body, |InspectRequest { puzzle: text }| match text.parse() {
        Ok(puzzle) => Ok(finished(&puzzle)),
        Err(error) => unfinished(&text, error),
    })
    .await
}

fn finished(puzzle: &AnyPuzzle) -> Inspection {
    let model = match puzzle {
        AnyPuzzle::Cuts(_) => "cuts",
        AnyPuzzle::Blobs(_) => "blobs",
        _ => "turns",
    };
    let plain = puzzle.as_turns().and_then(|turns| plain_room(turns.scene()));
    let (grid, picture, aids) = match (puzzle, plain) {
        (AnyPuzzle::Cuts(puzzle), _) => of_room(puzzle.room()),
        (AnyPuzzle::Blobs(blobs), _) => of_blobs(blobs),
        (_, Some(room)) => of_room(&room),
        (_, None) => (None, Drawing::of(puzzle), Aids::default()),
    };
    Inspection {
        text: Some(puzzle.to_string()),
        problem: None,
        name: puzzle.name().to_owned(),
        model,
        goal: puzzle.goal(),
        solution: puzzle.solution().cloned(),
        grid,
        picture: Picture::from(&picture),
        aids,
    }
}

fn unfinished(text: &str, error: ReadError) -> Result<Inspection, Problem> {
    let Setup { name, goal, room, solution, .. } = text.parse().map_err(|_| Problem::bad(&error))?;
    let is_turns = !Goal::OF_CUTS.contains(&goal)
        || text.lines().any(|line| line.replace(' ', "").eq_ignore_ascii_case("model:turns"));
    let model = if is_turns { "turns" } else { "cuts" };
    let (grid, picture, aids) = of_room(&room);
    let problem = Some(error.cause);
    let picture = Picture::from(&picture);
    Ok(Inspection { text: None, problem, name, model, goal, solution, grid, picture, aids })
}

fn of_room(room: &Room) -> (Option<Grid>, Drawing, Aids) {
    let (light, dark): (Vec<Corner>, Vec<Corner>) = room
        .squares()
        .map(Corner)
        .filter(|&it| room.encloses(it))
        .partition(|it| it.colour() == Colour::Light);
    let names = |corners: &[Corner]| corners.iter().map(|corner| corner.0).collect();
    let aids = Aids {
        light: names(&light),
        dark: names(&dark),
        cuttable: positions::cuttable(room, &[]),
        unstable: room.unstable().collect(),
        blobs: Blob::all_in(room).iter().filter_map(|blob| BlobValue::of(blob, room)).collect(),
    };
    let mut picture = Drawing::of_room(room);
    picture.mark(tile("cuttable"), &aids.cuttable);
    picture.mark_corners(tile("light"), &light);
    picture.mark_corners(tile("dark"), &dark);
    picture.mark(tile("unstable"), &aids.unstable);
    for blob in &aids.blobs {
        picture.label(blob.at, blob.value);
    }
    (Some(Grid::of_room(room)), picture, aids)
}

fn of_blobs(puzzle: &BlobPuzzle) -> (Option<Grid>, Drawing, Aids) {
    let blobs = puzzle.blobs();
    let map = map_for(puzzle);
    let frame = map.map_or_else(|| Frame::around(blobs), |(width, height)| Frame::sized(width, height));
    let (light, dark) = blobs.iter().partition(|blob| blob.colour() == Colour::Light);
    let aids = Aids { light, dark, ..Aids::default() };
    (map.map(|size| Grid::of_blobs(blobs, size)), Drawing::of_blobs(blobs, frame), aids)
}

impl BlobValue {
    fn of(blob: &Blob, room: &Room) -> Option<Self> {
        let count = blob.squares.len() as i32;
        let (x, y) = blob.squares.iter().fold((0, 0), |(x, y), square| (x + square.x, y + square.y));
        let off_centre = |square: Square| (square.x * count - x).abs() + (square.y * count - y).abs();
        // Its label would hide a target.
        let at = *blob.squares.iter().min_by_key(|&&square| (room[square].target, off_centre(square)))?;
        Some(Self { kind: blob.kind.to_string(), at, corners: blob.corners.len(), value: blob.value() })
    }
}
