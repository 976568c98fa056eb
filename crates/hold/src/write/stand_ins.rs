//! What a room of the turn model can have, and a hold cannot.

use std::collections::HashSet;

use tarstuff_puzzle::turns::{Monster, Scene, Species, Thing};

use crate::{HoldError, known};

/// Replaces it with the nearest that a hold has, or refuses the room where nothing is near.
pub(super) fn put_in(scene: &mut Scene, warnings: &mut Vec<String>) -> Result<(), HoldError> {
    check_covered(scene)?;
    check_triggers(scene)?;
    for Monster { species, square } in &mut scene.monsters {
        if let Species::AwakeEye(facing) = *species {
            *species = Species::Eye(facing);
            warnings.push(format!("a hold has no awake eyes, so the one at {square} is asleep"));
        }
    }
    let rubble: Vec<Monster> = scene.monsters.extract_if(.., |it| it.species == Species::Rubble).collect();
    for Monster { square, .. } in rubble {
        if scene[square].thing.is_some() {
            return Err(HoldError::new(format!(
                "a hold has no rubble, and the item at {square} leaves no place for an obstacle; remove either"
            )));
        }
        scene[square].thing = Some(Thing::Obstacle);
        warnings.push(format!("a hold has no rubble, so that at {square} is an obstacle"));
    }
    Ok(())
}

/// A mirror keeps only the number of what it covers, and all tokens share one.
fn check_covered(scene: &Scene) -> Result<(), HoldError> {
    for square in scene.squares() {
        if let Some(covered) = scene[square].covered
            && known::thing(covered.entry().numbers[0], 0) != Some(covered)
        {
            let name = covered.entry().name;
            return Err(HoldError::new(format!(
                "a hold cannot have the {name} under the mirror at {square}; move either"
            )));
        }
    }
    Ok(())
}

/// The game finds the links of an orb or a plate by its square alone.
fn check_triggers(scene: &Scene) -> Result<(), HoldError> {
    let mut seen = HashSet::new();
    for trigger in &scene.triggers {
        let square = trigger.square;
        if trigger.plate.is_some() && scene[square].thing == Some(Thing::Orb) {
            return Err(HoldError::new(format!(
                "a hold cannot tell the plate at {square} from the orb on it; name another square of the plate"
            )));
        } else if !seen.insert(square) {
            return Err(HoldError::new(format!(
                "the orb or plate at {square} is listed twice; give all its links in one entry"
            )));
        }
    }
    Ok(())
}
