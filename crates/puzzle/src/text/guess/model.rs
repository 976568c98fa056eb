//! Tells which game and model a puzzle is of, by what it says or else by what it holds.

use crate::text::block::Block;
use crate::text::error::ReadError;
use crate::text::keys;
use crate::text::layers::{is_blob, is_no_blob};
use crate::text::line::symbols;
use crate::text::notation::excerpt;
use crate::{Goal, Model, Overrides};

pub(in crate::text) fn is_blobs(block: &Block) -> Result<bool, ReadError> {
    match block.value("game") {
        None => Ok(looks_like_blobs(block)),
        Some(game) if game.text.eq_ignore_ascii_case("blobs") => Ok(true),
        Some(game) if game.text.eq_ignore_ascii_case("tarstuff") => Ok(false),
        Some(game) => {
            let found = excerpt(game.text);
            Err(game.error(format!("unknown game \"{found}\"; this version knows tarstuff and blobs")))
        }
    }
}

fn looks_like_blobs(block: &Block) -> bool {
    if block.value("blobs").is_some() {
        return true;
    }
    // An orb has the symbol of a blob.
    if block.says("model", "turns") {
        return false;
    }
    let drawn = symbols(&block.map).map(|(_, _, symbol)| symbol);
    let mut drawn = drawn.filter(|&symbol| !is_no_blob(symbol)).peekable();
    drawn.peek().is_some() && drawn.all(is_blob)
}

/// The model of a room of tarstuff.
pub(in crate::text) fn of_room(block: &Block, overrides: &Overrides) -> Result<Model, ReadError> {
    let says_turns = match block.value("model") {
        None => None,
        Some(model) if model.text.eq_ignore_ascii_case("cuts") => None,
        Some(model) if model.text.eq_ignore_ascii_case("turns") => Some(model),
        Some(model) => {
            let found = excerpt(model.text);
            return Err(model.error(format!("unknown model \"{found}\"; the models are cuts and turns")));
        }
    };
    let needs_turns = keys::TURN_ELEMENTS.iter().find_map(|key| block.value(key)).or(says_turns);
    match (overrides.implied_model(), needs_turns) {
        (Some(Model::Cuts), Some(line)) => {
            Err(line.error("this room is of the turn model, and has no form in the cut model"))
        }
        (Some(model), _) => Ok(model),
        (None, Some(_)) => Ok(Model::Turns),
        (None, None) if hints_at_turns(block, overrides) => Ok(Model::Turns),
        (None, None) => Ok(Model::Cuts),
    }
}

fn hints_at_turns(block: &Block, overrides: &Overrides) -> bool {
    let own_goal: Option<Goal> = block.value("goal").and_then(|goal| goal.parse().ok());
    let goal_needs_turns = overrides.goal.or(own_goal).is_some_and(|goal| !Goal::OF_CUTS.contains(&goal));
    goal_needs_turns || keys::TURN_SETTINGS.iter().any(|key| block.value(key).is_some())
}
