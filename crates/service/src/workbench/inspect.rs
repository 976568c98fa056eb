//! The route that an editor asks after every stroke.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tarstuff_draw::{Frame, Picture as Drawing};
use tarstuff_jobs::folder::digest;
use tarstuff_jobs::input::Input;
use tarstuff_puzzle::turns::{Scene, SceneError, TurnPuzzle};
use tarstuff_puzzle::{
    AnyPuzzle, BlobPuzzle, Goal, Overrides, ReadError, Room, Setup, SetupError, Solution,
    read_unfinished_scene,
};
use utoipa::ToSchema;

use super::aids::Aids;
use super::exchange::answer;
use super::grid::{Grid, map_for, plain_room};
use super::layout::Layout;
use super::origin::Origin;
use super::picture::Picture;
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
    /// The same for any two puzzles that differ only in their names and their own solutions.
    identity: Option<String>,
    /// For a hold's room that has not been edited.
    origin: Option<Origin>,
    /// Why the room is no puzzle yet.
    problem: Option<String>,
    /// The line of the text that the problem is in, from 1.
    line: Option<usize>,
    /// Its column, if one symbol is at fault.
    column: Option<usize>,
    name: String,
    /// `cuts`, `turns` or `blobs`.
    model: &'static str,
    #[schema(value_type = String)]
    goal: Goal,
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
    #[serde(flatten)]
    contents: Contents,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Squares)]
struct Contents {
    /// Null for blobs beyond the largest room, and for anything that only the turn model has.
    grid: Option<Grid>,
    /// All that is in the room. Null if an editor that wrote it out again would lose something of the text.
    layout: Option<Layout>,
    /// It has the aids too, in the classes `mark-light`, `mark-dark`, `mark-cuttable`, `value` and `link`.
    picture: Picture,
    #[serde(flatten)]
    aids: Aids,
}

/// Draws a puzzle, with its enclosed corners, the value of each blob, and the cuttable squares
///
/// A room that is no puzzle yet, as with unstable tarstuff, is an answer with a `problem`. Only text that
/// cannot be drawn is an error.
#[utoipa::path(post, path = "/api/v1/inspect", tag = "workbench", request_body = InspectRequest, responses((status = OK, description = "What is in it", body = Inspection)))]
pub(super) async fn inspect(State(app): State<App>, body: Upload) -> Result<Json<Inspection>, Problem> {
    answer(app.lane_for(&body), body, |InspectRequest { puzzle: text }| match text.parse() {
        Ok(puzzle) => Ok(finished(&Input::from_text("puzzle".to_owned(), puzzle, &text))),
        Err(error) => unfinished(&text, &error).ok_or_else(|| Problem::bad(&error)),
    })
    .await
}

pub(super) fn model(puzzle: &AnyPuzzle) -> &'static str {
    match puzzle {
        AnyPuzzle::Cuts(_) => "cuts",
        AnyPuzzle::Blobs(_) => "blobs",
        _ => "turns",
    }
}

pub(super) fn identity(puzzle: &AnyPuzzle) -> String {
    let text = puzzle.clone().named("").to_string();
    let question: String = text.split_inclusive('\n').filter(|line| !line.starts_with("solution:")).collect();
    format!("{:016x}", digest(&question))
}

fn finished(input: &Input) -> Inspection {
    let puzzle = &input.puzzle;
    let contents = match puzzle {
        AnyPuzzle::Cuts(puzzle) => Contents::of_room(puzzle.room()),
        AnyPuzzle::Blobs(blobs) => Contents::of_blobs(blobs),
        AnyPuzzle::Turns(turns) if is_as_designed(turns) => Contents::of_scene(turns.scene()),
        _ => Contents::only_drawn(puzzle),
    };
    Inspection {
        text: Some(puzzle.to_string()),
        identity: Some(identity(puzzle)),
        origin: Origin::of(input),
        problem: None,
        line: None,
        column: None,
        name: puzzle.name().to_owned(),
        model: model(puzzle),
        goal: puzzle.goal(),
        solution: puzzle.solution().cloned(),
        contents,
    }
}

fn is_as_designed(puzzle: &TurnPuzzle) -> bool {
    puzzle.scene().after.is_empty()
}

fn unfinished(text: &str, error: &ReadError) -> Option<Inspection> {
    let seen = |name: &str, model, goal, solution: &Option<Solution>, contents| Inspection {
        text: None,
        identity: None,
        origin: None,
        problem: Some(error.cause.clone()),
        line: Some(error.line),
        column: error.column,
        name: name.to_owned(),
        model,
        goal,
        solution: solution.clone(),
        contents,
    };
    if let Ok(Some(scene)) = read_unfinished_scene(text) {
        let mut contents = Contents::of_scene(&scene);
        contents.layout.take_if(|_| !brush_can_mend_scene(&scene, error));
        return Some(seen(&scene.name, "turns", scene.goal, &scene.solution, contents));
    }
    let setup: Setup = text.parse().ok()?;
    let mut contents = Contents::of_room(&setup.room);
    contents.layout.take_if(|_| !brush_can_mend_room(&setup, error));
    Some(seen(&setup.name, "cuts", setup.goal, &setup.solution, contents))
}

/// Whether the fault is one of the room as it is drawn. Any other lies in text that the drawing leaves out.
fn brush_can_mend_room(setup: &Setup, error: &ReadError) -> bool {
    let is_outside = |&start| setup.room.position(start).is_none();
    match setup.clone().into_puzzle(&Overrides::default()) {
        _ if setup.room.starts.iter().any(is_outside) => false,
        _ if !(1..=4).contains(&setup.room.swords) => false,
        Ok(_) | Err(SetupError::TurnGoal(_)) => false,
        Err(fault) => fault.to_string() == error.cause,
    }
}

fn brush_can_mend_scene(scene: &Scene, error: &ReadError) -> bool {
    match scene.clone().into_puzzle(&Overrides::default()) {
        _ if !scene.after.is_empty() => false,
        _ if scene.forbidden.iter().any(|&square| !scene.contains(square)) => false,
        Ok(_) | Err(SceneError::Exit(_) | SceneError::Covered(_) | SceneError::Age(_)) => false,
        Err(SceneError::Missing(..) | SceneError::Crowded(_)) => false,
        Err(fault) => fault.to_string() == error.cause,
    }
}

impl Contents {
    fn of_room(room: &Room) -> Self {
        let aids = Aids::of(room);
        let mut drawing = Drawing::of_room(room);
        aids.draw(&mut drawing);
        Self {
            grid: Some(Grid::of_room(room)),
            layout: Some(Layout::of_room(room)),
            picture: Picture::from(&drawing),
            aids,
        }
    }

    fn of_scene(scene: &Scene) -> Self {
        let aids = Aids::of_scene(scene);
        let mut drawing = Drawing::of_scene(scene);
        drawing.link(scene);
        aids.draw(&mut drawing);
        Self {
            grid: plain_room(scene).as_ref().map(Grid::of_room),
            layout: Some(Layout::of_scene(scene)),
            picture: Picture::from(&drawing),
            aids,
        }
    }

    fn of_blobs(puzzle: &BlobPuzzle) -> Self {
        let blobs = puzzle.blobs();
        let map = map_for(puzzle);
        let frame = map.map_or_else(|| Frame::around(blobs), |(width, height)| Frame::sized(width, height));
        Self {
            grid: map.map(|size| Grid::of_blobs(blobs, size)),
            layout: map.map(|size| Layout::of_blobs(blobs, size)),
            picture: Picture::from(&Drawing::of_blobs(blobs, frame)),
            aids: Aids::of_blobs(blobs),
        }
    }

    fn only_drawn(puzzle: &AnyPuzzle) -> Self {
        let mut drawing = Drawing::of(puzzle);
        if let Some(puzzle) = puzzle.as_turns() {
            drawing.link(puzzle.scene());
        }
        Self { grid: None, layout: None, picture: Picture::from(&drawing), aids: Aids::default() }
    }
}
