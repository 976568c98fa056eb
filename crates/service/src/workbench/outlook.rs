//! The route that tells someone who plays by hand whether the goal is still in reach.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tarstuff_jobs::words;
use tarstuff_proof::{blobs, replay};
use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Goal, Overrides, Solution};
use utoipa::ToSchema;

use super::exchange::{answer, read, small_search};
use super::positions;
use crate::api::{App, Problem, Upload};

const TIME: Duration = Duration::from_secs(2);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OutlookRequest {
    /// `.room` text with one puzzle, of the cut model or of blobs.
    #[schema(example = "TTT\nTTT\n")]
    puzzle: String,
    /// The steps so far, which must be legal.
    #[schema(value_type = String, example = "")]
    solution: Solution,
    /// A value to hold the play against, such as the `value` that this route gave before any step.
    standard: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Outlook {
    hope: Hope,
    /// The best ending found, the steps so far included.
    value: Option<u32>,
    /// No ending is better than this.
    bound: Option<u32>,
    /// What that ending does, to follow "the solution".
    ending: Option<String>,
    /// Its next step.
    next: Option<String>,
    /// How many cuts, or moves of blobs, it takes from here.
    remaining: Option<usize>,
    /// Why the bound holds, or why there is no ending.
    reason: String,
}

/// `open`: an ending as good as the standard was found. `worse`: it is proven that there is none as good.
/// `lost`: it is proven that there is none at all. `unknown`: the time ran out.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Hope {
    Open,
    Worse,
    Lost,
    Unknown,
}

/// Says whether the goal can still be met after some steps
///
/// It searches for at most 2 seconds, on one thread and in 256 MiB.
#[utoipa::path(post, path = "/api/v1/outlook", tag = "workbench", request_body = OutlookRequest, responses((status = OK, description = "What is still possible", body = Outlook)))]
pub(super) async fn outlook(State(app): State<App>, body: Upload) -> Result<Json<Outlook>, Problem> {
    answer(&app.slow, body, look).await
}

fn look(OutlookRequest { puzzle, solution, standard }: OutlookRequest) -> Result<Outlook, Problem> {
    let (rest, so_far) = remainder(&read(&puzzle)?.puzzle, &solution)?;
    let mut options = small_search();
    options.time_limit = TIME;
    let answer = tarstuff_solver::solve(&rest, &options, &|_| ()).map_err(Problem::internal)?;
    let [value, bound] = [answer.claim.value, answer.claim.bound].map(|it| Some(it?.saturating_add(so_far)));
    let falls_short = |worth| standard.is_some_and(|standard| rest.goal().prefers(standard, worth));
    Ok(Outlook {
        hope: match (value, bound) {
            (_, None) => Hope::Lost,
            (_, Some(bound)) if falls_short(bound) => Hope::Worse,
            (Some(value), _) if !falls_short(value) => Hope::Open,
            _ => Hope::Unknown,
        },
        value,
        bound,
        ending: value.map(|value| match rest {
            AnyPuzzle::Blobs(_) => words::extermination(value),
            _ => words::achievement(rest.goal(), value),
        }),
        remaining: answer.claim.solution.as_ref().map(|steps| match rest {
            AnyPuzzle::Blobs(_) => steps.steps().len(),
            _ => steps.steps().iter().map(|step| step.cuts().count()).sum(),
        }),
        next: answer.claim.solution.and_then(|rest| Some(rest.steps().first()?.to_string())),
        reason: answer.reason,
    })
}

/// The puzzle that these steps leave, and what they add to its value.
fn remainder(puzzle: &AnyPuzzle, steps: &Solution) -> Result<(AnyPuzzle, u32), Problem> {
    let illegal = |failure: String| Err(Problem::bad(format!("solution: it is illegal at {failure}")));
    match puzzle {
        AnyPuzzle::Cuts(puzzle) => {
            let played = replay(puzzle, steps);
            if let Some(failure) = played.failure {
                return illegal(failure.to_string());
            }
            let mut setup = puzzle.to_setup();
            setup.room = played.after;
            setup.room.starts =
                positions::after(puzzle.room(), steps.steps()).filter_map(|it| it.0).collect();
            let so_far = match puzzle.goal() {
                Goal::MostBabies => played.babies.len() as u32,
                goal if goal.counts_cuts() => played.cuts,
                _ => 0,
            };
            Ok((setup.into_puzzle(&Overrides::default()).map_err(Problem::internal)?.into(), so_far))
        }
        AnyPuzzle::Blobs(puzzle) => {
            let played = blobs::replay(puzzle, steps);
            if let Some(failure) = played.failure {
                return illegal(failure.to_string());
            }
            Ok((BlobPuzzle::new(played.left).map_err(Problem::bad)?.into(), steps.steps().len() as u32))
        }
        _ => Err(Problem::bad("the turn model has no outlook")),
    }
}
