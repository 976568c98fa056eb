//! Drops what can never be cut, and splits the rest into parts that are solved alone.
//!
//! A fact that stays false even when every ready cut is made, with no regard to the corners that other
//! cuts took, is false in every play. Among the rest, facts with no path between them cannot affect
//! each other, so the best plays of the parts add up to the best play of the room.

use super::part::Part;
use crate::sets::circuit::{Circuit, Logic, Playout, Var, WiredRoom};
use crate::sets::log::ProofLog;

/// A room taken apart.
pub(crate) struct Split {
    /// Those with something required, or something to gain.
    pub(crate) parts: Vec<Part>,
    /// The cost that no play avoids.
    pub(crate) fixed_cost: u32,
}

/// The part that a fact went to, and its variable there.
#[derive(Clone, Copy)]
struct Home {
    part: u32,
    var: Var,
}

/// Splits a room, or returns `None` if a required fact can never be true. The log learns why.
pub(crate) fn split(room: WiredRoom, log: &mut ProofLog) -> Option<Split> {
    let mut is_unplaced = live_facts(&room, log)?;
    let mut homes: Vec<Option<Home>> = vec![None; room.circuit.len()];
    let mut parts = Vec::new();
    let gains = room.cost.iter().filter(|lit| !lit.is_positive()).map(|lit| lit.var());
    for seed in room.required.iter().copied().chain(gains) {
        if !is_unplaced[seed] {
            continue;
        }
        let members = component(&room.circuit, seed, &mut is_unplaced);
        for (at, &member) in members.iter().enumerate() {
            homes[member] = Some(Home { part: parts.len() as u32, var: Var::new(at) });
        }
        let circuit = room.circuit.restrict(&members, |var| homes[var].map(|home| home.var));
        parts.push(Part { circuit, required: Vec::new(), cost: Vec::new(), cap: None });
    }

    for home in room.required.iter().filter_map(|&var| homes[var]) {
        parts[home.part as usize].required.push(home.var);
    }
    let mut fixed_cost = 0;
    for lit in &room.cost {
        match homes[lit.var()] {
            Some(home) => parts[home.part as usize].cost.push(home.var.is(lit.is_positive())),
            // A fact with no home stays false.
            None if lit.is_positive() => {}
            None => fixed_cost += 1,
        }
    }
    Some(Split { parts, fixed_cost })
}

/// Which facts can be true, or `None` if a required one cannot. The log learns that the others are false.
fn live_facts(room: &WiredRoom, log: &mut ProofLog) -> Option<Vec<bool>> {
    let circuit = &room.circuit;
    let relaxed = Playout::relaxed(circuit);
    let dead: Vec<Var> = circuit.vars().filter(|&var| !relaxed.is_true(var)).collect();
    let among: Vec<Var> = dead.iter().copied().filter(|&var| circuit.logic[var] == Logic::Any).collect();
    debug_assert!(
        circuit.helpers(&among, &|var| !relaxed.is_true(var)).is_empty(),
        "nothing from outside helps the dead facts"
    );
    if let Some(&lost) = room.required.iter().find(|&&var| !relaxed.is_true(var)) {
        log.rely_on(log.first(&circuit.numbers, &among, &[lost]));
        return None;
    }
    if !dead.is_empty() {
        log.rely_on(log.first(&circuit.numbers, &among, &dead));
    }
    Some(circuit.vars().map(|var| relaxed.is_true(var)).collect())
}

/// The unplaced facts joined to this one, in their order in the circuit. They count as placed afterwards.
fn component(circuit: &Circuit, seed: Var, is_unplaced: &mut [bool]) -> Vec<Var> {
    let mut members = vec![seed];
    is_unplaced[seed.index()] = false;
    let mut next = 0;
    while let Some(&var) = members.get(next) {
        next += 1;
        for &other in circuit.inputs(var).iter().chain(circuit.outputs(var)) {
            if is_unplaced[other.index()] {
                is_unplaced[other.index()] = false;
                members.push(other);
            }
        }
    }
    members.sort_unstable();
    members
}
