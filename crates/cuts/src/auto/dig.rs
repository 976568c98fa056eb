//! Digs to the required facts one at a time, nearest first, each along a cheapest chain of cuts.

use std::collections::BinaryHeap;

use tarstuff_search::Budget;

use super::circuit::{Circuit, Logic};
use super::depth::{Depths, UNREACHABLE};
use super::literal::Var;
use super::part::Part;
use super::play::{Plan, Play};

/// Carries a play on until the goal is met, and keeps only the choices needed. `cost` steers it.
pub(super) fn dig(
    part: &Part,
    mut play: Play,
    cost: &[u32],
    ticks: &mut u64,
    budget: &Budget,
) -> Option<Plan> {
    let circuit = &part.circuit;
    let mut depths = Depths::new(circuit);
    while let Some(unmet) = unmet(part, &play) {
        *ticks += 2 * circuit.len() as u64;
        depths.measure(circuit, |choice| match () {
            () if play.holds(choice.is(true)) => Some(0),
            () => (!play.is_spoilt(choice)).then(|| cost[choice.index()]),
        });
        if unmet.iter().any(|&var| depths.depths[var] == UNREACHABLE) {
            return None;
        }
        let nearest = unmet.into_iter().min_by_key(|&var| depths.depths[var])?;
        let before = play.made().len();
        for choice in chain(circuit, &play, &depths, nearest).into_iter().rev() {
            if play.can_make(choice) {
                play.make(choice);
            }
        }
        if play.made().len() == before || budget.exceeded().is_some() {
            return None;
        }
    }
    needed(part, play.made())
}

fn unmet(part: &Part, play: &Play) -> Option<Vec<Var>> {
    let unmet: Vec<Var> = part.required.iter().copied().filter(|var| play.holds(var.is(false))).collect();
    (!unmet.is_empty()).then_some(unmet)
}

/// Choices that lead to a fact, deepest first. It favours those that meet two needs at once and spoil no other.
fn chain(circuit: &Circuit, play: &Play, depths: &Depths, goal: Var) -> Vec<Var> {
    let depth = |var: Var| depths.depths[var];
    let (mut is_needed, mut is_claimed) = (vec![false; circuit.len()], vec![false; circuit.len()]);
    // Among equals, the facts that need all their inputs go first, so that every need is known before a choice.
    let entry = |var: Var| (depth(var), circuit.logic[var] != Logic::Any, var);
    let (mut open, mut choices) = (BinaryHeap::from([entry(goal)]), Vec::new());
    while let Some((_, _, var)) = open.pop() {
        let inputs = circuit.inputs(var);
        let wanted = match circuit.logic[var] {
            Logic::Any if circuit.logic[depths.through[var]] != Logic::Choice => {
                std::slice::from_ref(&depths.through[var])
            }
            Logic::Any if inputs.iter().any(|&input| is_needed[input] && depth(input) <= depth(var) + 1) => {
                &[]
            }
            Logic::Any => {
                let flaws = |&&input: &&Var| {
                    let spoils = circuit.takes(input).any(|corner| is_claimed[corner]);
                    let serves = circuit.outputs(input).iter().filter(|&&output| is_needed[output]).count();
                    (spoils, depth(input), std::cmp::Reverse(serves))
                };
                inputs
                    .iter()
                    .filter(|&&input| depth(input) != UNREACHABLE)
                    .min_by_key(flaws)
                    .map_or(&[][..], std::slice::from_ref)
            }
            Logic::All | Logic::Choice => inputs,
        };
        for &input in wanted {
            if play.holds(input.is(false)) && !std::mem::replace(&mut is_needed[input], true) {
                open.push(entry(input));
                if circuit.logic[input] == Logic::Choice {
                    circuit.takes(input).for_each(|corner| is_claimed[corner] = true);
                    choices.push(input);
                }
            }
        }
    }
    choices.sort_by_key(|&choice| std::cmp::Reverse(depth(choice)));
    choices
}

/// The plan of those choices on which the required facts rest.
pub(super) fn needed(part: &Part, made: &[Var]) -> Option<Plan> {
    let circuit = &part.circuit;
    let (mut is_made, mut is_needed) = (vec![false; circuit.len()], vec![false; circuit.len()]);
    made.iter().for_each(|&choice| is_made[choice] = true);
    let mut depths = Depths::new(circuit);
    depths.measure(circuit, |choice| is_made[choice].then_some(1));
    let mut todo = part.required.clone();
    while let Some(var) = todo.pop() {
        if !std::mem::replace(&mut is_needed[var], true) {
            match circuit.logic[var] {
                Logic::Any => todo.push(depths.through[var]),
                Logic::All | Logic::Choice => todo.extend(circuit.inputs(var)),
            }
        }
    }
    Play::of(circuit, |choice| is_needed[choice]).plan(part)
}
