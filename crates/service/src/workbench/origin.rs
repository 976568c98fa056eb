//! What a puzzle's results mean for the game.

use serde::Serialize;
use tarstuff_hold::{Assumptions, RoomAddress};
use tarstuff_jobs::folder::digest;
use tarstuff_jobs::input::Input;
use tarstuff_jobs::words;
use tarstuff_puzzle::Status;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(super) struct Origin {
    /// Tells its room from those of any hold, as in an `atlas`. Without one, no demo can be written.
    place: Option<String>,
    /// What was assumed or left out, in sentences.
    notes: Vec<String>,
    /// Why `impossible` may be untrue of the game, if it may.
    if_impossible: Option<String>,
    /// Why a solution may fail in the game, if it may.
    if_solved: Option<String>,
}

impl Origin {
    pub(super) fn of(input: &Input) -> Option<Self> {
        let assumptions = input.assumptions.as_ref()?;
        let mut notes = notes(input);
        if input.is_return_visit {
            notes.push(
                "As in its demo, the room has been conquered before, and has no hostile monsters.".to_owned(),
            );
        }
        Some(Self {
            place: input.address.as_ref().map(place),
            notes,
            if_impossible: words::caveat(Status::Impossible, Some(assumptions)),
            if_solved: words::caveat(Status::Feasible, Some(assumptions)),
        })
    }
}

pub(super) fn place(address: &RoomAddress) -> String {
    format!("{:016x}", digest(&serde_json::json!(address).to_string()))
}

pub(super) fn notes(input: &Input) -> Vec<String> {
    // The turn model is exact, unless it says otherwise.
    let is_exact = input.puzzle.as_turns().is_some();
    let told = input.assumptions.iter().filter(|it| !is_exact || **it != Assumptions::default());
    told.flat_map(words::assumptions).collect()
}
