//! Disjoint landmarks by the LM-cut procedure of Helmert and Domshlak.
//!
//! A landmark is the set of helpers of some facts among which one is required: every play makes one of
//! its cuts. Here each stab is paid for by one landmark at most, so their number is a bound. It rests on the
//! circuit alone, and so allows every element that is wired.

use crate::sets::circuit::{Circuit, HMax, Logic, UNREACHABLE, Var};
use crate::sets::log::{Inequality, ProofLog, Row};
use crate::sets::parts::Part;

/// Landmarks that share no stab.
pub(crate) struct Disjoint {
    pub(crate) rows: Vec<Row>,
    /// For each fact, how many of its stabs no landmark pays for.
    pub(crate) unpaid: Vec<u32>,
}

/// The row that says: if `fact` is true, so is a helper of `among`.
pub(crate) fn landmark(circuit: &Circuit, among: &[Var], helpers: &[Var], fact: Var, log: &ProofLog) -> Row {
    debug_assert!(
        circuit.is_behind(fact, &|var| among.contains(&var)),
        "the fact cannot come before all of the set"
    );
    Row { says: Inequality::outnumber(helpers, &[fact]), why: log.first(&circuit.numbers, among, &[fact]) }
}

/// Finds landmarks while the goal costs something, and `goes_on` agrees, given those so far.
pub(crate) fn lm_cut(part: &Part, log: &ProofLog, mut goes_on: impl FnMut(&[Row]) -> bool) -> Disjoint {
    let circuit = &part.circuit;
    let mut unpaid: Vec<u32> = circuit.vars().map(|var| circuit.stab_count(var)).collect();
    let mut hmax = HMax::new(circuit);
    let mut rows = Vec::new();
    while goes_on(&rows) {
        hmax.measure(circuit, |choice| Some(unpaid[choice]));
        let Some(deepest) = part.required.iter().copied().max_by_key(|&var| hmax.depths[var]) else { break };
        if hmax.depths[deepest] == 0 {
            break;
        }
        let (zone, is_in_zone) = goal_zone(circuit, deepest, &hmax, &unpaid);
        let helpers = circuit.helpers(&zone, &|var| is_in_zone[var]);
        for &helper in &helpers {
            unpaid[helper] = unpaid[helper].saturating_sub(1);
        }
        rows.push(landmark(circuit, &zone, &helpers, deepest, log));
    }
    Disjoint { rows, unpaid }
}

/// The `Any` facts from which the goal costs nothing more, by way of each choice's deepest input. They come
/// as a list and as flags.
fn goal_zone(circuit: &Circuit, goal: Var, hmax: &HMax, unpaid: &[u32]) -> (Vec<Var>, Vec<bool>) {
    let mut zone = Vec::new();
    let mut is_in_zone = vec![false; circuit.len()];
    let mut todo = vec![goal];
    while let Some(var) = todo.pop() {
        match circuit.logic[var] {
            Logic::Any if is_in_zone[var] => {}
            Logic::Any => {
                is_in_zone[var] = true;
                zone.push(var);
                todo.extend(circuit.inputs(var));
            }
            Logic::All | Logic::Choice => {
                let is_free = unpaid[var.index()] == 0 && hmax.depths[var] != UNREACHABLE;
                if is_free && !circuit.is_behind(var, &|var| is_in_zone[var]) {
                    todo.push(hmax.supporters[var]);
                }
            }
        }
    }
    (zone, is_in_zone)
}
