//! Puts a proof about blobs in a player's words.

use std::collections::BTreeSet;

use tarstuff_puzzle::{BlobPuzzle, Claim, Colour, Square};

use super::explanation::{Explanation, Places};
use super::words::counted;
use crate::trusted::blobs::{Colours, Crowd, Landmarks, Moat, Proof, State, distance};

const INVARIANT: &str = "Colour the grid like a checkerboard, with 0,0 light. A provoke removes one blob from each \
    colour, and a poke swaps one blob for four on the other colour. So light minus dark only ever changes by 5, \
    and it is 0 once no blob is left.";

pub(super) fn explain(puzzle: &BlobPuzzle, claim: &Claim, proof: &Proof) -> Explanation {
    let blobs = puzzle.blobs();
    let Some(bound) = claim.bound.filter(|_| Colours::of(blobs).can_die_out()) else {
        return never_dying_out(blobs);
    };
    let pokes = (2 * u64::from(bound)).saturating_sub(blobs.len() as u64).div_ceil(5);
    if pokes == 0 {
        let paragraph = "No move removes more than two blobs.".to_owned();
        return Explanation::new("each move removes two blobs at most".to_owned(), paragraph);
    }
    let needed = counted(pokes as usize, "poke");
    let mut told = if let Some(landmarks) = &proof.landmarks {
        by_landmarks(blobs, landmarks, &needed)
    } else if !proof.states.is_empty() {
        by_states(&proof.states, &needed)
    } else if !proof.moats.is_empty() {
        by_moats(blobs, &proof.moats, &needed)
    } else if !proof.crowds.is_empty() {
        by_crowds(&proof.crowds, &needed)
    } else {
        by_colours(blobs, &needed)
    };
    told.paragraphs.push(format!(
        "So it takes at least {needed}. A poke adds three blobs and a provoke removes two, so for {} that makes {}.",
        counted(blobs.len(), "blob"),
        counted(bound as usize, "move")
    ));
    told
}

fn never_dying_out(blobs: &[Square]) -> Explanation {
    let tally = tally(blobs);
    let paragraph = format!("{INVARIANT} Here it is {tally}, so it can never become 0.");
    with_colours(Explanation::new(format!("{tally}, which is not a multiple of 5"), paragraph), blobs)
}

fn by_colours(blobs: &[Square], needed: &str) -> Explanation {
    let tally = tally(blobs);
    let paragraph = format!("{INVARIANT} Here it is {tally}.");
    with_colours(Explanation::new(format!("at least {needed}, since {tally}"), paragraph), blobs)
}

fn tally(blobs: &[Square]) -> String {
    let light = on_colour(blobs, Colour::Light).len();
    let dark = blobs.len() - light;
    format!("{light} light - {dark} dark = {}", Colours::of(blobs).difference)
}

fn with_colours(told: Explanation, blobs: &[Square]) -> Explanation {
    let on = |colour| Places::Squares(on_colour(blobs, colour));
    let told = told.marking('L', "a blob on a light square", on(Colour::Light));
    told.marking('D', "a blob on a dark square", on(Colour::Dark))
}

fn on_colour(blobs: &[Square], colour: Colour) -> Vec<Square> {
    blobs.iter().copied().filter(|blob| blob.colour() == colour).collect()
}

fn by_landmarks(blobs: &[Square], landmarks: &Landmarks, needed: &str) -> Explanation {
    let paragraph = format!(
        "The proof draws {}, each around blobs that cannot die out unless a square of the zone is poked. New \
         blobs appear only beside a poke, so a chain of pokes must lead from some blob into each zone, and \
         their children must go too. One poke can serve several zones, so the zones have weights, by which no \
         poke is counted more than once.",
        counted(landmarks.zones.len(), "zone")
    );
    let cores: BTreeSet<&Square> = landmarks.zones.iter().flat_map(|zone| &zone.core).collect();
    let ringed = blobs.iter().copied().filter(|blob| cores.contains(blob)).collect();
    let told = Explanation::new(format!("at least {needed}, to reach every zone that needs one"), paragraph);
    told.marking('Z', "a blob that a zone is drawn around", Places::Squares(ringed))
}

fn by_states(states: &[State], needed: &str) -> Explanation {
    let paragraph = format!(
        "No one picture shows why. The proof lists {}, counting shifts, turns and mirrors as one, and \
         follows every way to poke a blob in each, wherever on the grid it leads.",
        counted(states.len(), "arrangement")
    );
    Explanation::new(format!("at least {needed}, shown case by case"), paragraph)
}

fn by_moats(blobs: &[Square], moats: &[Moat], needed: &str) -> Explanation {
    let paragraph = format!(
        "The proof draws {}: an empty band around blobs whose light minus dark is not a multiple of 5, so that \
         they cannot die out on their own. New blobs appear only beside a poke, so pokes must cross the band \
         square by square.",
        counted(moats.len(), "moat")
    );
    let is_inside = |blob: &Square| moats.iter().any(|it| distance(it.centre, *blob) <= it.inner.into());
    // With a moat for each blob, it would take too long to set every blob against every moat.
    let inside = if moats.iter().all(|moat| moat.inner == 0) {
        moats.iter().map(|moat| moat.centre).collect()
    } else {
        blobs.iter().copied().filter(is_inside).collect()
    };
    let told = Explanation::new(format!("at least {needed}, to cross the empty ground"), paragraph);
    told.marking('M', "a blob inside a moat", Places::Squares(inside))
}

fn by_crowds(crowds: &[Crowd], needed: &str) -> Explanation {
    let paragraph = format!(
        "The proof picks {}: blobs of one colour with too few neighbours to fight. Each crowd needs a poke on \
         its own colour within two squares, and one poke can serve only the crowds near it. The pokes on one \
         colour fix those on the other, since light minus dark must end at 0 and each poke changes it by 5.",
        counted(crowds.len(), "crowd")
    );
    let crowded = crowds.iter().flat_map(|crowd| &crowd.blobs).copied().collect();
    let told = Explanation::new(format!("at least {needed}, for blobs with nobody to fight"), paragraph);
    told.marking('C', "a blob in a crowd", Places::Squares(crowded))
}
