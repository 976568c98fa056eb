//! What can be said of a part at a glance: a greedy play, and a bound from counting or from landmarks.

use tarstuff_proof::format::Fact;
use tarstuff_search::Budget;

use super::counting;
use super::dig::dig;
use super::landmarks;
use super::lemma::Notebook;
use super::literal::Var;
use super::part::Part;
use super::play::Play;
use super::price::Prices;
use super::row::Row;
use super::standing::Standing;
use super::sweep::{EAGER, sweep};
use super::tiling::Tiling;

/// Each landmark takes a look at every fact. In a huge room, a first play matters more than the last landmarks.
const LANDMARK_EFFORT: usize = 5_000_000;

/// Updates the standing, and returns the landmarks found on the way.
pub(super) fn glance(part: &Part, standing: &Standing, book: &Notebook, budget: &Budget) -> Vec<Row> {
    let circuit = &part.circuit;
    let mut is_required = vec![false; circuit.len()];
    part.required.iter().for_each(|&var| is_required[var] = true);
    let raise = |prices: Prices| {
        let bound = prices.bound(|var: Var| is_required[var].then_some(true));
        standing.raise(bound, |bound| prices.lemma(book, &circuit.numbers, &part.cost, bound));
    };
    if part.is_dig() {
        let mut allowed = 0..if part.cost.is_empty() { 0 } else { LANDMARK_EFFORT / circuit.len() };
        let (rows, unpaid) =
            landmarks::disjoint(part, book, || allowed.next().is_none() || budget.exceeded().is_some());
        let mut prices = Prices::new(&part.cost, circuit.len(), 1);
        rows.iter().for_each(|row| prices.subtract(1, row));
        raise(prices);
        // A play that meets the bound makes only cuts that a landmark paid for.
        for extra in [2, 0] {
            let cost: Vec<u32> = circuit
                .vars()
                .map(|var| (circuit.stabs(var).count() as u32).max(1) + extra * unpaid[var])
                .collect();
            if !standing.is_closed() {
                dig(part, Play::new(circuit), &cost, &mut 0, budget)
                    .into_iter()
                    .for_each(|plan| standing.offer(plan));
            }
        }
        return rows;
    }
    let mut tiling = Tiling::new(circuit);
    let sets = tiling.hall_sets(circuit);
    if let Some(because) = counting::outnumbered(part, &sets, book) {
        let mut book = book.clone();
        book.settle(vec![because]);
        standing.raise(u32::MAX, |_| book.latest().cloned().expect("just settled"));
        return Vec::new();
    }
    let corners_a_stab = |var| (6 * circuit.corners(var).count()).checked_div(circuit.stabs(var).count());
    // Bombs are tried first and last.
    let has_bombs = circuit.facts.iter().any(|fact| matches!(fact, Fact::Spared(_)));
    for (mut tiling, sparing) in has_bombs.then(|| (tiling.clone(), EAGER)).into_iter().chain([(tiling, 0)]) {
        let play =
            sweep(part, &mut tiling, |var| corners_a_stab(var).map_or(sparing, |corners| corners as u32));
        play.plan(part).into_iter().for_each(|plan| standing.offer(plan));
    }
    if !standing.is_closed() {
        raise(counting::prices(part, &sets, book));
    }
    Vec::new()
}
