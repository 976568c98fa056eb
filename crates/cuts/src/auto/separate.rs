//! Chooses the facts round which to look for barriers that a fractional play breaks.

use rayon::prelude::*;
use tarstuff_search::Budget;

use super::barriers::{Barrier, Network};
use super::circuit::{Circuit, Logic};
use super::landmarks::landmark;
use super::lemma::Notebook;
use super::literal::Var;
use super::part::Part;
use super::row::Row;

/// The most targets looked at in one round.
const TARGETS: usize = 8;
/// The most barriers, one within the other, round each.
const NESTED: usize = 8;

/// Rows that the point breaks, and the ticks spent finding them.
pub(super) fn barriers(
    part: &Part,
    point: &[f32],
    is_possible: &[bool],
    book: &Notebook,
    seed: u64,
    budget: &Budget,
) -> (Vec<Row>, u64) {
    let circuit = &part.circuit;
    let mut random = fastrand::Rng::with_seed(seed);
    let found: Vec<(Vec<Barrier>, u64)> = if part.is_dig() {
        let targets = random.choose_multiple(part.required.iter().copied(), TARGETS);
        let seeded: Vec<_> = targets.into_iter().map(|target| (target, random.fork())).collect();
        let search = |(target, mut random)| {
            let mut network = Network::new(circuit, point, is_possible, true, &mut random);
            let facts = leaves(circuit, target, &mut random).into_iter();
            let barriers = facts.flat_map(|fact| network.barriers(fact, 0.97, NESTED, budget)).collect();
            (barriers, network.ticks)
        };
        seeded.into_par_iter().filter(|_| budget.exceeded().is_none()).map(search).collect()
    } else {
        let mut network = Network::new(circuit, point, is_possible, false, &mut random);
        vec![(round_corners(circuit, point, &mut network, budget), network.ticks)]
    };
    let rows = found.iter().flat_map(|(barriers, _)| barriers);
    let rows = rows.map(|Barrier { among, helpers, fact }| landmark(circuit, among, helpers, *fact, book));
    (rows.collect(), found.iter().map(|(_, ticks)| ticks).sum())
}

/// Facts with several ways to come true that a target needs: one of its corners, and the way to it.
fn leaves(circuit: &Circuit, target: Var, random: &mut fastrand::Rng) -> Vec<Var> {
    match circuit.inputs(target) {
        _ if circuit.logic[target] == Logic::Any => vec![target],
        corners if circuit.corner(corners[0]).is_some() => vec![corners[random.usize(..corners.len())]],
        inputs => inputs.iter().flat_map(|&input| leaves(circuit, input, random)).collect(),
    }
}

/// Looks round every corner, from the outside in. Flow may start at the corners already seen, which
/// keeps each search short.
fn round_corners(circuit: &Circuit, point: &[f32], network: &mut Network, budget: &Budget) -> Vec<Barrier> {
    let share = |var: Var| point[var.index()];
    let mut corners: Vec<Var> =
        circuit.vars().filter(|&var| circuit.corner(var).is_some() && share(var) > 0.1).collect();
    corners.sort_by_key(|&var| (-(share(var) * 20.0).round() as i32, network.depths[var]));
    let (mut barriers, mut is_enclosed) = (Vec::new(), vec![false; circuit.len()]);
    for corner in corners {
        if !is_enclosed[corner] {
            let found = network.barriers(corner, share(corner) - 0.05, 1, budget);
            found.iter().flat_map(|barrier| &barrier.among).for_each(|&var| is_enclosed[var] = true);
            barriers.extend(found);
        }
        circuit.sides(corner).for_each(|side| network.trust(side));
    }
    barriers
}
