//! What can be said of a part before any search: a greedy play, and a bound from counting or from landmarks.

use tarstuff_proof::format::Fact;
use tarstuff_search::{Budget, Reservation};

use crate::sets::bounds::landmarks::{Disjoint, lm_cut};
use crate::sets::bounds::{Duals, Gap, Matching, counting};
use crate::sets::circuit::{Playout, Var};
use crate::sets::log::{ProofLog, Row};
use crate::sets::lp::Relaxation;
use crate::sets::parts::Part;
use crate::sets::primal::{EAGER, dig, sweep};

/// Each landmark takes a look at every fact. In a huge room, a first play matters more than the last landmarks.
const LANDMARK_EFFORT: usize = 5_000_000;
/// A cut appeals by the corners that it takes for each stab, in sixths.
const APPEAL_PER_CORNER: u32 = 6;
/// What each dig adds to the cost of a stab that no landmark paid for.
const UNPAID_PENALTIES: [u32; 2] = [2, 0];

/// Narrows the gap, and returns the landmarks found on the way. Those are paid for from `memory`.
pub(super) fn solve_root(
    part: &Part,
    gap: &Gap,
    log: &ProofLog,
    memory: &mut Reservation,
    budget: &Budget,
) -> Vec<Row> {
    if !part.is_dig() {
        sweep_and_count(part, gap, log);
        return Vec::new();
    }
    let landmarks = bound_by_landmarks(part, gap, log, memory, budget);
    dig_along(part, gap, &landmarks, budget);
    landmarks.rows
}

fn bound_by_landmarks(
    part: &Part,
    gap: &Gap,
    log: &ProofLog,
    memory: &mut Reservation,
    budget: &Budget,
) -> Disjoint {
    let most = if part.cost.is_empty() { 0 } else { LANDMARK_EFFORT / part.circuit.len() };
    let landmarks = lm_cut(part, log, |rows| {
        let latest_bytes = rows.last().map_or(0, |row| Relaxation::bytes_for(1, row.says.terms.len()));
        let is_paid = memory.resize(memory.bytes() + latest_bytes).is_ok();
        is_paid && rows.len() < most && budget.exceeded().is_none()
    });
    let mut duals = Duals::new(&part.cost, part.circuit.len(), 1);
    for row in &landmarks.rows {
        duals.subtract(1, row);
    }
    raise(part, gap, duals, log);
    landmarks
}

/// A play that meets the bound makes only cuts that a landmark paid for, so the first try shuns the others.
fn dig_along(part: &Part, gap: &Gap, landmarks: &Disjoint, budget: &Budget) {
    let circuit = &part.circuit;
    for penalty in UNPAID_PENALTIES {
        if gap.is_closed() {
            return;
        }
        let cost_of = |var: Var| circuit.stab_count(var).max(1) + penalty * landmarks.unpaid[var];
        let cost: Vec<u32> = circuit.vars().map(cost_of).collect();
        if let Some(plan) = dig(part, Playout::new(circuit), &cost, &mut 0, budget) {
            gap.offer(plan);
        }
    }
}

fn sweep_and_count(part: &Part, gap: &Gap, log: &ProofLog) {
    let circuit = &part.circuit;
    let mut matching = Matching::new(circuit);
    let hall_sets = matching.hall_sets(circuit);
    if let Some(outnumbered) = counting::outnumbered(part, &hall_sets, log) {
        gap.raise(u32::MAX, |_| log.settle(vec![outnumbered]));
        return;
    }
    // Bombs are tried first and last.
    if circuit.facts.iter().any(|fact| matches!(fact, Fact::Spared(_))) {
        sweep_greedily(part, gap, matching.clone(), EAGER);
    }
    sweep_greedily(part, gap, matching, 0);
    if !gap.is_closed() {
        raise(part, gap, counting::duals(part, &hall_sets, log), log);
    }
}

/// Sweeps with the cuts that take most first. What is no cut has `other_appeal`.
fn sweep_greedily(part: &Part, gap: &Gap, mut matching: Matching, other_appeal: u32) {
    let circuit = &part.circuit;
    let appeal = |var: Var| match circuit.stab_count(var) {
        0 => other_appeal,
        stabs => APPEAL_PER_CORNER * circuit.corners(var).count() as u32 / stabs,
    };
    if let Some(plan) = part.plan(&sweep(part, &mut matching, appeal)) {
        gap.offer(plan);
    }
}

fn raise(part: &Part, gap: &Gap, duals: Duals, log: &ProofLog) {
    let is_required = part.circuit.flags(part.required.iter().copied());
    let bound = duals.bound(|var| is_required[var].then_some(true));
    gap.raise(bound, |bound| duals.lemma(part, bound, log));
}
