//! The route that makes one puzzle out of another, and hands its origin on.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tarstuff_jobs::input::{After, Input, Selection};
use tarstuff_puzzle::turns::{Direction, Start};
use tarstuff_puzzle::{AnyPuzzle, Goal, Model, Overrides, Solution, Square};
use utoipa::ToSchema;

use super::exchange::{answer, read};
use super::origin::Origin;
use crate::api::{App, Problem, Upload};

/// The changes are made in the order of these fields.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RecastRequest {
    /// `.room` text with one puzzle.
    #[schema(example = "TTT\nTTT\n")]
    puzzle: String,
    /// In the turn model, keeps only the starts on this square.
    #[schema(value_type = Option<String>)]
    start: Option<Square>,
    /// In the turn model, keeps only the starts that face this way.
    #[schema(value_type = Option<String>)]
    facing: Option<Direction>,
    /// In the turn model, keys to be the puzzle's own solution.
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
    /// Begins after these cuts or keys.
    #[schema(value_type = Option<String>)]
    after: Option<Solution>,
    /// Takes a room of the turn model over to the cut model.
    #[serde(default)]
    in_cuts: bool,
    /// Replaces the goal.
    #[schema(value_type = Option<String>)]
    goal: Option<Goal>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Recast {
    /// `.room` text, with a comment for its origin if it has one.
    puzzle: String,
    origin: Option<Origin>,
}

/// Narrows a puzzle to one start, plays its first steps, or takes it to the cut model
#[utoipa::path(post, path = "/api/v1/recast", tag = "workbench", request_body = RecastRequest, responses((status = OK, description = "The new puzzle", body = Recast)))]
pub(super) async fn recast(State(app): State<App>, body: Upload) -> Result<Json<Recast>, Problem> {
    answer(app.lane_for(&body), body, |request: RecastRequest| {
        let input = request.carry_out()?;
        Ok(Recast { puzzle: input.to_text(), origin: Origin::of(&input) })
    })
    .await
}

impl RecastRequest {
    fn carry_out(self) -> Result<Input, Problem> {
        let mut input = read(&self.puzzle)?;
        self.narrow(&mut input)?;
        if let Some(keys) = &self.solution {
            input = input.with_keys(keys).map_err(|bad| Problem::bad(bad.cause))?;
        }
        let mut selection = Selection { after: self.after.map(After::Steps), ..Selection::default() };
        selection.overrides.model = self.in_cuts.then_some(Model::Cuts);
        let mut input = selection.finish(input).map_err(|bad| Problem::bad(bad.cause))?;
        if let Some(goal) = self.goal {
            input.puzzle = with_goal(input.puzzle, goal)?;
        }
        Ok(input)
    }

    fn narrow(&self, input: &mut Input) -> Result<(), Problem> {
        let Some(puzzle) = input.puzzle.as_turns() else { return Ok(()) };
        let is_wanted = |start: &Start| {
            self.start.is_none_or(|square| square == start.square)
                && self.facing.is_none_or(|facing| facing == start.facing)
        };
        let starts: Vec<Start> = puzzle.scene().starts.iter().copied().filter(is_wanted).collect();
        if starts.is_empty() {
            return Err(Problem::bad("start: the room has no such way in"));
        }
        input.puzzle = puzzle.after(&[], starts).into();
        Ok(())
    }
}

fn with_goal(puzzle: AnyPuzzle, goal: Goal) -> Result<AnyPuzzle, Problem> {
    let mut overrides = Overrides::default();
    overrides.goal = Some(goal);
    match &puzzle {
        AnyPuzzle::Cuts(cuts) => {
            cuts.to_setup().into_puzzle(&overrides).map(Into::into).map_err(Problem::bad)
        }
        AnyPuzzle::Turns(turns) => {
            turns.scene().clone().into_puzzle(&overrides).map(Into::into).map_err(Problem::bad)
        }
        _ if goal == Goal::Clear => Ok(puzzle),
        _ => Err(Problem::bad("goal: blobs can only be cleared")),
    }
}
