//! Finds out whether tarstuff stays only because the player cannot get at it, and which cuts are out of reach.

use std::collections::{BTreeSet, HashSet};

use tarstuff_puzzle::Square;

use super::circuit::{Circuit, Cut, Need, Reached};
use super::narrow::Part;

pub(super) const OUT_OF_REACH: &str = "cuts that can never be reached";

/// The part as it would be if the sword could get anywhere.
pub(super) struct Reach {
    circuit: Circuit,
    anywhere: Reached,
    /// What comes true with only the cuts that the player can get to.
    on_foot: Reached,
}

impl Reach {
    /// Only for a room without extras.
    pub(super) fn new(part: &Part) -> Self {
        let circuit = Circuit::new(part);
        let walking = circuit.reach(&|_| false);
        let within_reach: HashSet<&Cut> = circuit.cuts(&walking).collect();
        let anywhere = circuit.reach_anywhere(&|_| false);
        let on_foot = circuit.reach_anywhere(&|cut| !within_reach.contains(cut));
        Self { circuit, anywhere, on_foot }
    }

    /// Squares out of reach, of which one would have to be cut for this need. There are none if reach is not to blame.
    pub(super) fn cuts_for(&self, need: Need) -> Vec<Square> {
        let Self { circuit, anywhere, on_foot } = self;
        if circuit.is_met(need, on_foot) || !circuit.is_met(need, anywhere) {
            return Vec::new();
        }
        let squares = |cuts: Vec<&Cut>| BTreeSet::from_iter(cuts.iter().map(|cut| cut.square));
        let missed = squares(circuit.missed(need, on_foot));
        let knots = match need {
            Need::Wanted(square) => square.corners().to_vec(),
            Need::Undone(knot) => vec![knot],
        };
        // If all the cuts at one knot are out of reach, those further off add nothing to the argument.
        let nearest = knots
            .into_iter()
            .filter(|&knot| circuit.takers(knot, on_foot).is_empty())
            .map(|knot| squares(circuit.takers(knot, anywhere)))
            .find(|takers| !takers.is_empty() && takers.is_subset(&missed));
        Vec::from_iter(nearest.unwrap_or(missed))
    }
}

/// `deed` follows "to".
pub(super) fn sentence(deed: &str) -> String {
    format!(
        "To {deed}, the player would have to cut one of the squares marked !, but can never get beside them."
    )
}
