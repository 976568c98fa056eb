//! Disjoint landmarks by the LM-cut procedure of Helmert and Domshlak.
//!
//! A landmark is the set of helpers of some facts among which one is required: every play makes one of
//! its cuts. Here each stab is paid for by one landmark at most, so their number is a bound.

use super::circuit::{Circuit, Logic};
use super::depth::{Depths, UNREACHABLE};
use super::lemma::Notebook;
use super::literal::Var;
use super::part::Part;
use super::row::{Inequality, Row};

/// The row that says: if `fact` is true, so is a helper of `among`.
pub(super) fn landmark(circuit: &Circuit, among: &[Var], helpers: &[Var], fact: Var, book: &Notebook) -> Row {
    let terms = helpers.iter().map(|&helper| (helper, 1)).chain([(fact, -1)]).collect();
    Row {
        says: Inequality { terms, at_least: 0 },
        because: book.first(&circuit.numbers, among.iter().copied(), [fact]),
    }
}

/// Landmarks that share no stab, and how many of each fact's stabs they leave unpaid. Stops early when `stop` says so.
pub(super) fn disjoint(part: &Part, book: &Notebook, mut stop: impl FnMut() -> bool) -> (Vec<Row>, Vec<u32>) {
    let circuit = &part.circuit;
    let mut unpaid: Vec<u32> = circuit.vars().map(|var| circuit.stabs(var).count() as u32).collect();
    let (mut depths, mut rows, mut is_among) = (Depths::new(circuit), Vec::new(), vec![false; circuit.len()]);
    while !stop() {
        depths.measure(circuit, |choice| Some(unpaid[choice]));
        let deepest = part.required.iter().copied().max_by_key(|&var| depths.depths[var]);
        let Some(goal) = deepest.filter(|&var| depths.depths[var] > 0) else { break };
        // The facts from which the goal costs nothing more, by way of each choice's deepest input.
        let (mut among, mut todo) = (Vec::new(), vec![goal]);
        while let Some(var) = todo.pop() {
            if circuit.logic[var] == Logic::Any {
                if !std::mem::replace(&mut is_among[var], true) {
                    among.push(var);
                    todo.extend(circuit.inputs(var));
                }
            } else if unpaid[var] == 0
                && depths.depths[var] != UNREACHABLE
                && !circuit.is_behind(var, &|var| is_among[var])
            {
                todo.push(depths.through[var]);
            }
        }
        let helpers = circuit.helpers(&among, &|var| is_among[var]);
        helpers.iter().for_each(|&helper| unpaid[helper] = unpaid[helper].saturating_sub(1));
        among.iter().for_each(|&var| is_among[var] = false);
        rows.push(landmark(circuit, &among, &helpers, goal, book));
    }
    (rows, unpaid)
}
