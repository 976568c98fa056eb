//! Rows from dead ends, for what the relaxation cannot see by itself.
//!
//! A play at the relaxation's value would pay no surcharge. The search is asked for one, and names a
//! few surcharges of which one must be paid: a *core*. As a row, a core cuts off the fractional play.
//! Its price is taken off those surcharges and the search is asked again, until it finds a play.

use tarstuff_search::Budget;

use super::learn::{Learner, Verdict};
use super::literal::Lit;
use super::play::Plan;
use super::relaxation::{Relaxation, SCALE};
use super::row::{Inequality, Row};

/// Adds cores to the search and the relaxation for about `effort` ticks. Returns a play if it comes upon one.
pub(super) fn find(
    learner: &mut Learner,
    relaxation: &mut Relaxation,
    effort: u64,
    budget: &Budget,
) -> Option<Plan> {
    let mut surcharges =
        relaxation.prices(learner.numbers().len(), true).surcharges(|var| learner.fixed(var));
    surcharges.retain(|&(lit, _)| relaxation.share(lit) < 0.2);
    let (stop, mut cores) = (learner.ticks + effort, Vec::new());
    let plan = loop {
        let is_dear = |&&(lit, price): &&(Lit, i64)| price > SCALE / 32 && learner.fixed(lit.var()).is_none();
        let avoided: Vec<Lit> = surcharges.iter().filter(is_dear).map(|&(lit, _)| !lit).collect();
        match learner.solve(&avoided, stop.saturating_sub(learner.ticks), budget) {
            Verdict::Found(plan) => break Some(plan),
            Verdict::Refuted(core, because) if !core.is_empty() => {
                let places: Vec<usize> = core
                    .iter()
                    .filter_map(|lit| surcharges.binary_search_by_key(lit, |term| term.0).ok())
                    .collect();
                let price = places.iter().map(|&at| surcharges[at].1).min().unwrap_or(0);
                places.into_iter().for_each(|at| surcharges[at].1 -= price);
                cores.push(Row { says: Inequality::at_least(1, &core), because });
                learner.ticks += surcharges.len() as u64 / 4;
                if learner.ticks > stop || budget.exceeded().is_some() {
                    break None;
                }
            }
            Verdict::Refuted(..) | Verdict::Undecided => break None,
        }
    };
    cores.iter().for_each(|core| _ = learner.add(core));
    learner.settle();
    relaxation.add_cores(cores);
    plan
}
