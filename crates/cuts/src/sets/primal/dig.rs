//! Digs to the required facts one at a time, nearest first, each along a cheapest chain of cuts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tarstuff_search::Budget;

use crate::sets::circuit::{Circuit, HMax, Logic, Playout, UNREACHABLE, Var};
use crate::sets::parts::{Part, Plan};

/// Carries a play on until the goal is met, and keeps only the choices needed. `cost` steers it.
pub(crate) fn dig(
    part: &Part,
    mut playout: Playout,
    cost: &[u32],
    ticks: &mut u64,
    budget: &Budget,
) -> Option<Plan> {
    let circuit = &part.circuit;
    let mut hmax = HMax::new(circuit);
    loop {
        let unmet: Vec<Var> = part.required.iter().copied().filter(|&var| !playout.is_true(var)).collect();
        if unmet.is_empty() {
            return needed(part, playout.made());
        }
        *ticks += 2 * circuit.len() as u64;
        hmax.measure(circuit, |choice| {
            if playout.is_true(choice) {
                Some(0)
            } else if playout.is_spoilt(choice) {
                None
            } else {
                Some(cost[choice.index()])
            }
        });
        if unmet.iter().any(|&var| hmax.depths[var] == UNREACHABLE) {
            return None;
        }
        let nearest = unmet.into_iter().min_by_key(|&var| hmax.depths[var])?;
        let made_before = playout.made().len();
        for choice in relaxed_plan(circuit, &playout, &hmax, nearest).into_iter().rev() {
            if playout.can_make(choice) {
                playout.make(choice);
            }
        }
        if playout.made().len() == made_before || budget.exceeded().is_some() {
            return None;
        }
    }
}

/// Choices that lead to a fact, deepest first. It favours those that meet two needs at once and spoil no other.
fn relaxed_plan(circuit: &Circuit, playout: &Playout, hmax: &HMax, goal: Var) -> Vec<Var> {
    let mut needs = Needs { circuit, hmax, is_needed: circuit.flags([]), is_claimed: circuit.flags([]) };
    // Among equals, the facts that need all their inputs go first, so that every need is known before a choice.
    let entry = |var: Var| (hmax.depths[var], circuit.logic[var] != Logic::Any, var);
    let mut open = BinaryHeap::from([entry(goal)]);
    let mut choices = Vec::new();
    while let Some((_, _, var)) = open.pop() {
        let supporter;
        let wanted = if circuit.logic[var] == Logic::Any {
            supporter = needs.supporter(var);
            supporter.as_slice()
        } else {
            circuit.inputs(var)
        };
        for &input in wanted {
            if playout.is_true(input) || needs.is_needed[input] {
                continue;
            }
            needs.is_needed[input] = true;
            open.push(entry(input));
            if circuit.logic[input] == Logic::Choice {
                for corner in circuit.takes(input) {
                    needs.is_claimed[corner] = true;
                }
                choices.push(input);
            }
        }
    }
    choices.sort_by_key(|&choice| Reverse(hmax.depths[choice]));
    choices
}

/// What a relaxed plan needs so far, and the corners that its choices take.
struct Needs<'a> {
    circuit: &'a Circuit,
    hmax: &'a HMax,
    is_needed: Vec<bool>,
    is_claimed: Vec<bool>,
}

impl Needs<'_> {
    /// The input by which to make an `Any` fact true, or `None` if one that is needed anyway will do.
    fn supporter(&self, fact: Var) -> Option<Var> {
        let circuit = self.circuit;
        let depth = |var: Var| self.hmax.depths[var];
        let shallowest = self.hmax.supporters[fact];
        if circuit.logic[shallowest] != Logic::Choice {
            return Some(shallowest);
        }
        let inputs = circuit.inputs(fact).iter().copied();
        if inputs.clone().any(|input| self.is_needed[input] && depth(input) <= depth(fact) + 1) {
            return None;
        }
        inputs.filter(|&input| depth(input) != UNREACHABLE).min_by_key(|&input| {
            let spoils_another = circuit.takes(input).any(|corner| self.is_claimed[corner]);
            let needs_met = circuit.outputs(input).iter().filter(|&&output| self.is_needed[output]).count();
            (spoils_another, depth(input), Reverse(needs_met))
        })
    }
}

/// A plan that a search found. In a dig, the choices that lead to no target are left out.
pub(crate) fn trimmed(part: &Part, plan: Plan) -> Plan {
    if part.is_dig() { needed(part, &plan.choices).unwrap_or(plan) } else { plan }
}

/// The plan of those choices on which the required facts rest.
fn needed(part: &Part, made: &[Var]) -> Option<Plan> {
    let circuit = &part.circuit;
    let is_made = circuit.flags(made.iter().copied());
    let mut hmax = HMax::new(circuit);
    hmax.measure(circuit, |choice| is_made[choice].then_some(1));
    let mut is_needed = vec![false; circuit.len()];
    let mut todo = part.required.clone();
    while let Some(var) = todo.pop() {
        if is_needed[var] {
            continue;
        }
        is_needed[var] = true;
        match circuit.logic[var] {
            Logic::Any => todo.push(hmax.supporters[var]),
            Logic::All | Logic::Choice => todo.extend(circuit.inputs(var)),
        }
    }
    part.plan(&Playout::of(circuit, |choice| is_needed[choice]))
}
