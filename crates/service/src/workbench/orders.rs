//! The route that gives back what a job was asked, so that its result can be shown on its puzzle.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Serialize;
use tarstuff_jobs::input::{Input, held_to_its_way_out};
use tarstuff_jobs::{Order, Task};
use tarstuff_puzzle::{AnyPuzzle, Goal, Solution};
use utoipa::ToSchema;

use super::inspect::model;
use crate::api::{App, Problem, stored_order};

#[derive(Serialize, ToSchema)]
pub(super) struct Asked {
    /// `.room` text, with a comment for its origin if it has one.
    puzzle: String,
    /// `cuts`, `turns` or `blobs`.
    model: &'static str,
    #[schema(value_type = String)]
    goal: Goal,
    /// In an audit, the intended solution, if the request gave one.
    #[schema(value_type = Option<String>)]
    intended: Option<Solution>,
    /// In a survey, the room as it is once its level is complete, if that is another puzzle.
    once_complete: Option<String>,
    /// In a survey, the room's own demos.
    demos: Vec<SurveyedDemo>,
}

#[derive(Serialize, ToSchema)]
struct SurveyedDemo {
    /// What the findings call it.
    name: String,
    /// The room as the demo finds it, with the demo's start and keys.
    puzzle: String,
    /// Why it no longer does what it did.
    fault: Option<String>,
}

/// Gives one puzzle of a job
#[utoipa::path(get, path = "/api/v1/jobs/{id}/puzzles/{index}", tag = "workbench", operation_id = "job_puzzle", params(("id" = String, Path), ("index" = u32, Path, description = "Its place in the input, from 0")), responses((status = OK, description = "The puzzle", body = Asked)))]
pub(super) async fn puzzle(
    State(app): State<App>,
    Path((id, index)): Path<(String, u32)>,
) -> Result<Json<Asked>, Problem> {
    let missing = || Problem::new(StatusCode::NOT_FOUND, "the job has no such puzzle, or could not read it");
    let order = stored_order(&app, &id, index).await?.ok_or_else(missing)?;
    app.quick.run(move || Ok(Json(Asked::of(order)))).await
}

impl Asked {
    fn of(Order { mut input, task, .. }: Order) -> Self {
        let mut once_complete = None;
        let mut demos = Vec::new();
        if let Some(dossier) = input.dossier.take() {
            input.address = Some(dossier.address);
            let text_of = |puzzle: AnyPuzzle| {
                let is_return_visit = dossier.has_monsters && !has_monsters(&puzzle);
                Input { puzzle, is_return_visit, ..input.clone() }.to_text()
            };
            once_complete = dossier.once_complete.map(text_of);
            for demo in dossier.demos {
                let puzzle = text_of(held_to_its_way_out(demo.puzzle));
                demos.push(SurveyedDemo { name: demo.name, puzzle, fault: demo.fault });
            }
        }
        Self {
            puzzle: input.to_text(),
            model: model(&input.puzzle),
            goal: input.puzzle.goal(),
            intended: if let Task::Audit(intent) = task { intent.solution } else { None },
            once_complete,
            demos,
        }
    }
}

fn has_monsters(puzzle: &AnyPuzzle) -> bool {
    puzzle.as_turns().is_some_and(|turns| turns.scene().has_hostile_monsters())
}
