//! Puts a proof about blobs in a player's words. Nothing here is trusted.

use std::collections::BTreeSet;

use tarstuff_puzzle::{BlobPuzzle, Claim, Colour, Square};

use super::explanation::{Explanation, Places};
use super::words::counted;
use crate::trusted::blobs::{Colours, Proof, distance};

const INVARIANT: &str = "Colour the grid like a checkerboard, with 0,0 light. A provoke removes one blob from each \
    colour, and a poke swaps one blob for four on the other colour. So light minus dark only ever changes by 5, \
    and it is 0 once no blob is left.";

pub(super) fn explain(puzzle: &BlobPuzzle, claim: &Claim, proof: &Proof) -> Explanation {
    let blobs = puzzle.blobs();
    let colours = Colours::of(puzzle.blobs());
    let (light, dark): (Vec<Square>, Vec<Square>) =
        blobs.iter().partition(|blob| blob.colour() == Colour::Light);
    let tally = format!("{} light - {} dark = {}", light.len(), dark.len(), colours.difference);
    let by_colour = |summary, paragraph| {
        Explanation::new(summary, paragraph)
            .marking('L', "a blob on a light square", Places::Squares(light))
            .marking('D', "a blob on a dark square", Places::Squares(dark))
    };
    let Some(bound) = claim.bound.filter(|_| colours.can_die_out()) else {
        let paragraph = format!("{INVARIANT} Here it is {tally}, so it can never become 0.");
        return by_colour(format!("{tally}, which is not a multiple of 5"), paragraph);
    };
    let pokes = (2 * u64::from(bound)).saturating_sub(blobs.len() as u64).div_ceil(5);
    let needed = counted(pokes as usize, "poke");
    let mut explanation = if pokes == 0 {
        let paragraph = "No move removes more than two blobs.".to_owned();
        return Explanation::new("each move removes two blobs at most".to_owned(), paragraph);
    } else if let Some(landmarks) = &proof.landmarks {
        let paragraph = format!(
            "The proof draws {}, each around blobs that cannot die out unless a square of the zone is poked. New \
             blobs appear only beside a poke, so a chain of pokes must lead from some blob into each zone, and \
             their children must go too. One poke can serve several zones, so the zones have weights, by which no \
             poke is counted more than once.",
            counted(landmarks.zones.len(), "zone")
        );
        let cores: BTreeSet<&Square> = landmarks.zones.iter().flat_map(|zone| &zone.core).collect();
        let ringed = blobs.iter().copied().filter(|blob| cores.contains(blob)).collect();
        Explanation::new(format!("at least {needed}, to reach every zone that needs one"), paragraph).marking(
            'Z',
            "a blob that a zone is drawn around",
            Places::Squares(ringed),
        )
    } else if !proof.states.is_empty() {
        let states = counted(proof.states.len(), "arrangement");
        let paragraph = format!(
            "No one picture shows why. The proof lists {states}, counting shifts, turns and mirrors as one, and \
             follows every way to poke a blob in each, wherever on the grid it leads."
        );
        Explanation::new(format!("at least {needed}, shown case by case"), paragraph)
    } else if !proof.moats.is_empty() {
        let paragraph = format!(
            "The proof draws {}: an empty band around blobs whose light minus dark is not a multiple of 5, so that \
             they cannot die out on their own. New blobs appear only beside a poke, so pokes must cross the band \
             square by square.",
            counted(proof.moats.len(), "moat")
        );
        let is_inside =
            |blob: &Square| proof.moats.iter().any(|it| distance(it.centre, *blob) <= it.inner.into());
        let inside = match &proof.moats[..] {
            moats if moats.iter().all(|moat| moat.inner == 0) => {
                moats.iter().map(|moat| moat.centre).collect()
            }
            _ => blobs.iter().copied().filter(is_inside).collect(),
        };
        Explanation::new(format!("at least {needed}, to cross the empty ground"), paragraph).marking(
            'M',
            "a blob inside a moat",
            Places::Squares(inside),
        )
    } else if !proof.crowds.is_empty() {
        let paragraph = format!(
            "The proof picks {}: blobs of one colour with too few neighbours to fight. Each crowd needs a poke on \
             its own colour within two squares, and one poke can serve only the crowds near it. The pokes on one \
             colour fix those on the other, since light minus dark must end at 0 and each poke changes it by 5.",
            counted(proof.crowds.len(), "crowd")
        );
        let crowded = proof.crowds.iter().flat_map(|crowd| &crowd.blobs).copied().collect();
        Explanation::new(format!("at least {needed}, for blobs with nobody to fight"), paragraph).marking(
            'C',
            "a blob in a crowd",
            Places::Squares(crowded),
        )
    } else {
        by_colour(format!("at least {needed}, since {tally}"), format!("{INVARIANT} Here it is {tally}."))
    };
    explanation.paragraphs.push(format!(
        "So it takes at least {needed}. A poke adds three blobs and a provoke removes two, so for {} that makes {}.",
        counted(blobs.len(), "blob"),
        counted(bound as usize, "move")
    ));
    explanation
}
