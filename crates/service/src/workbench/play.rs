//! The route that plays a solution as a film, in any model.

mod reels;

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tarstuff_jobs::lines::{Played, VerifyLine};
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_puzzle::{Action, AnyPuzzle, Overrides, Solution, Square, Step};
use utoipa::ToSchema;

use super::exchange::{answer, read};
use super::picture::Picture;
use crate::api::{App, Problem, Upload};

const MOST_FRAMES: usize = 50;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayRequest {
    /// `.room` text with one puzzle.
    #[schema(example = "TTT\nTTT\n")]
    puzzle: String,
    /// Steps, or keys with any placements and switches.
    #[schema(value_type = String, example = "1,0")]
    solution: Solution,
    /// The first frame wanted; frame 0 is the start. Without it, the answer has only the last frame, with its
    /// cuttable squares marked, and `moves`.
    from: Option<usize>,
    /// In the turn model, which of the `starts` to play from. The default is the one at which the keys do best.
    start: Option<usize>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Film {
    /// How many steps can be played, which is also the number of the last frame.
    steps: usize,
    /// A line of `verify --json`.
    #[schema(value_type = Object)]
    verdict: Value,
    /// If the solution is legal, what it does, to follow "the solution".
    outcome: String,
    /// At most 50.
    frames: Vec<Frame>,
    /// What a click on each square would do next: a legal cut or poke, the use of its bomb or switcher,
    /// the placing of a double, or a switch to its clone.
    moves: BTreeMap<String, String>,
    /// In the turn model, the ways in.
    starts: Vec<String>,
    /// In the turn model, the double that must be placed after the last step.
    placing: Option<String>,
    /// In the turn model, whether the visit is over after the last step.
    has_ended: bool,
}

/// The puzzle after a step.
#[derive(Serialize, ToSchema)]
struct Frame {
    step: usize,
    /// The step that led here.
    action: Option<String>,
    /// The cuts so far.
    cuts: usize,
    /// The babies so far.
    babies: usize,
    /// The squares of tarstuff, or the blobs, that are left.
    left: usize,
    picture: Picture,
}

/// Plays a solution, with a picture after each step
///
/// An illegal solution is played as far as it goes.
#[utoipa::path(post, path = "/api/v1/play", tag = "workbench", request_body = PlayRequest, responses((status = OK, description = "Some of its frames", body = Film)))]
pub(super) async fn play(State(app): State<App>, body: Upload) -> Result<Json<Film>, Problem> {
    answer(app.lane_for(&body), body, film).await
}

fn film(PlayRequest { puzzle, solution, from, start }: PlayRequest) -> Result<Film, Problem> {
    let mut input = read(&puzzle)?;
    let starts = match &mut input.puzzle {
        AnyPuzzle::Turns(puzzle) => {
            let all = puzzle.scene().starts.iter().map(ToString::to_string).collect();
            if let Some(start) = start {
                *puzzle = with_only_start(puzzle, start)?;
            }
            all
        }
        _ => Vec::new(),
    };
    let (verdict, played) = VerifyLine::of(&input, Some(&solution))?;
    let steps = match &played {
        // The turn in which the player dies is worth seeing.
        Played::Turns(_, play) => solution.steps().len().min(play.turns() as usize),
        _ => verdict.failed_step.map_or(solution.steps().len(), |step| step - 1),
    };
    if from.is_some_and(|from| from > steps) {
        return Err(Problem::bad(format!("from: the last frame is {steps}")));
    }
    let legal = &solution.steps()[..steps];
    let (frames, moves) = shoot(&played, legal, from);
    let moves = moves.iter().map(|(square, action)| (square.to_string(), action.to_string())).collect();
    let play = if let Played::Turns(_, play) = &played { Some(play) } else { None };
    Ok(Film {
        steps,
        verdict: json!(verdict),
        outcome: verdict.outcome,
        frames,
        moves,
        starts,
        placing: play.and_then(|play| play.placing()).map(|double| double.to_string()),
        has_ended: play.is_some_and(|play| play.ending().is_some()),
    })
}

fn with_only_start(puzzle: &TurnPuzzle, index: usize) -> Result<TurnPuzzle, Problem> {
    let mut scene = puzzle.scene().clone();
    let start = *scene.starts.get(index).ok_or_else(|| Problem::bad("start: there is no such start"))?;
    scene.starts = vec![start];
    scene.into_puzzle(&Overrides::default()).map_err(Problem::bad)
}

/// The frames that begin at `from`. Without it, the last frame alone, and what can be done after that.
fn shoot<'a>(
    played: &Played<'a>,
    legal: &'a [Step],
    from: Option<usize>,
) -> (Vec<Frame>, Vec<(Square, Action)>) {
    let mut reel = reels::of(played, legal);
    let mut frames = Vec::new();
    let mut moves = Vec::new();
    let first = from.unwrap_or(legal.len());
    let last = legal.len().min(first + MOST_FRAMES - 1);
    for step in 0..=last {
        let action = step.checked_sub(1).map(|before| &legal[before]);
        if let Some(action) = action {
            reel.advance(action);
        }
        if step >= first {
            let mut picture = reel.picture();
            if from.is_none() {
                moves = reel.offer(&mut picture);
            }
            let [cuts, babies, left] = reel.counts();
            let action = action.map(ToString::to_string);
            frames.push(Frame { step, action, cuts, babies, left, picture: Picture::from(&picture) });
        }
    }
    (frames, moves)
}
