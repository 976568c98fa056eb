//! Finds a chain of cuts of one colour to a corner that stays, straight through the cuts in its way.
//!
//! Gel's cuts keep to one colour, so a play divides the room into regions by colour, and some corners can be had
//! only by the other one. Small moves hardly ever shift such a border far enough. A tunnel does it at once.

use tarstuff_puzzle::Colour;

use super::sites::Sites;
use crate::sets::circuit::{Circuit, Draft, HMax, Logic, UNREACHABLE, Var};
use crate::sets::parts::Part;

/// The chance of aiming at a corner that the fractional play leaves too.
const LEAST_CHANCE: f32 = 0.05;
/// The most that is added to the length of a cut which the fractional play does without.
const MOST_PENALTY: f32 = 8.0;
/// Before that, its length is drawn from 1 up to this, so that tunnels differ.
const MOST_LENGTH: u32 = 3;

pub(super) struct Tunnel {
    pub(super) chain: Vec<Var>,
    /// The choices that have taken its corners.
    pub(super) in_the_way: Vec<Var>,
}

/// A tunnel to a random corner, if there is one in the colour that it happens to try.
pub(super) fn tunnel(
    part: &Part,
    draft: &Draft,
    sites: &Sites,
    point: &[f32],
    random: &mut fastrand::Rng,
) -> Option<Tunnel> {
    let circuit = &part.circuit;
    let target = staying_corner(part, draft, point, random)?;
    let colour = if random.bool() { Colour::Light } else { Colour::Dark };
    let trust = MOST_PENALTY * random.f32();
    let shares = sites.shares(point);
    let mut hmax = HMax::new(circuit);
    hmax.measure(circuit, |choice| {
        let site = sites.of(choice);
        if draft.is_true(choice) {
            Some(0)
        } else if sites.square(site).colour() == colour {
            let penalty = (trust * (1.0 - shares[site]).powi(4)) as u32;
            Some(random.u32(1..=MOST_LENGTH) + penalty)
        } else {
            None
        }
    });
    if hmax.depths[target] == UNREACHABLE {
        return None;
    }

    let chain = chain_to(target, circuit, draft, &hmax);
    let taken = chain.iter().flat_map(|&choice| circuit.takes(choice));
    let rivals = taken.flat_map(|corner| circuit.inputs(corner)).copied();
    let in_the_way =
        rivals.filter(|&rival| circuit.logic[rival] == Logic::Choice && draft.is_true(rival)).collect();
    Some(Tunnel { chain, in_the_way })
}

/// The choices that the draft lacks on the shortest way to a fact.
fn chain_to(target: Var, circuit: &Circuit, draft: &Draft, hmax: &HMax) -> Vec<Var> {
    let mut chain = Vec::new();
    let mut is_seen = circuit.flags([]);
    let mut todo = vec![target];
    while let Some(var) = todo.pop() {
        if draft.is_true(var) || std::mem::replace(&mut is_seen[var], true) {
            continue;
        }
        match circuit.logic[var] {
            Logic::Any => todo.push(hmax.supporters[var]),
            Logic::All | Logic::Choice => todo.extend(circuit.inputs(var)),
        }
        if circuit.logic[var] == Logic::Choice {
            chain.push(var);
        }
    }
    chain
}

/// A corner that keeps a square at stake covered, and mostly one that the fractional play takes.
fn staying_corner(part: &Part, draft: &Draft, point: &[f32], random: &mut fastrand::Rng) -> Option<Var> {
    let corners = part.squares_at_stake().flat_map(|free| part.circuit.inputs(free)).copied();
    let staying = corners.filter(|&gone| part.circuit.is_corner(gone) && !draft.is_true(gone));
    let is_drawn =
        |gone: &Var| point.get(gone.index()).is_none_or(|share| random.f32() < LEAST_CHANCE + share);
    let drawn: Vec<Var> = staying.filter(is_drawn).collect();
    random.choice(drawn)
}
