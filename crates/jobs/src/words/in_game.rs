//! What a result about a hold's room means for the game.

use tarstuff_hold::Assumptions;
use tarstuff_puzzle::Status;
use tarstuff_solver::Answer;

use crate::input::Input;

pub fn assumptions(assumptions: &Assumptions) -> Vec<String> {
    let mut sentences = Vec::new();
    if !assumptions.assumed.is_empty() {
        // The turn model may assume against the player too, as that a master wall is shut.
        let is_of_turns = assumptions.solution_carries_over() || !assumptions.omitted.is_empty();
        let how = if is_of_turns { "Assumed" } else { "Assumed in the player's favour" };
        sentences.push(format!("{how}: {}.", assumptions.assumed.join("; ")));
    }
    let left_out = assumptions.left_out.join("; ");
    sentences.push(if assumptions.left_out.is_empty() {
        "Nothing that could help the player is left out.".to_owned()
    } else if assumptions.omitted.is_empty() {
        format!("Left out: {left_out}.")
    } else {
        format!("Left out: {left_out}. So a solution may fail in the game.")
    });
    sentences
}

/// What a result of this status means for the game, if it is a proof that a hold's room is impossible.
pub fn proof_in_game(status: Status, assumptions: Option<&Assumptions>) -> Option<String> {
    assumptions.filter(|_| status == Status::Impossible)?;
    caveat(status, assumptions).or(Some("So the proof holds in the game too.".to_owned()))
}

/// Writes into an answer's certificate what would make its proof void in the game.
pub fn add_caveat(answer: &mut Answer, input: &Input) {
    let status = answer.claim.status;
    if let Some(certificate) = answer.certificate.as_mut().filter(|_| status == Status::Impossible) {
        certificate.caveat = caveat(status, input.assumptions.as_ref());
    }
}

/// Why a result may be untrue of the game, if it may.
pub fn caveat(status: Status, assumptions: Option<&Assumptions>) -> Option<String> {
    let assumptions = assumptions?;
    match status {
        Status::Impossible if !assumptions.impossible_carries_over() => Some(format!(
            "The proof may not hold in the game, which also has {}.",
            assumptions.left_out.join("; ")
        )),
        Status::Optimal | Status::Feasible if !assumptions.omitted.is_empty() => Some(format!(
            "These keys may fail in the game, which also has {}.",
            assumptions.omitted.join("; ")
        )),
        Status::Optimal | Status::Feasible if !assumptions.solution_carries_over() => {
            Some("These cuts may fail in the game: they mind no monsters, doors or arrows.".to_owned())
        }
        Status::Impossible | Status::Optimal | Status::Feasible | Status::Unknown => None,
    }
}

/// For rooms of a hold whose tarstuff cannot all be cut away.
pub const NO_FAULT: &str = "\"Impossible\" here means only that cuts cannot meet the goal that was asked about, which few \
                            rooms require. So it need not be a fault. `tarstuff survey` asks whether each room can be won.";

/// Follows what keys do, if the room in the game has more than the one they were played in.
pub(crate) fn without(assumptions: Option<&Assumptions>) -> Option<String> {
    let omitted = &assumptions?.omitted;
    (!omitted.is_empty()).then(|| format!("without {}, so it may fail in the game", omitted.join("; ")))
}

/// How the puzzle differs already from the room of a hold that it was read from.
pub fn lost_on_reading(input: &Input) -> Vec<String> {
    let mut warnings = Vec::new();
    let Some(assumptions) = &input.assumptions else { return warnings };
    if !assumptions.assumed.is_empty() {
        warnings.push(format!("written as if {}", assumptions.assumed.join("; ")));
    }
    if !assumptions.left_out.is_empty() {
        warnings.push(format!("written without {}", assumptions.left_out.join("; ")));
    }
    if input.is_return_visit {
        warnings.push("written without hostile monsters, since its demo is of a conquered room".to_owned());
    }
    warnings
}
