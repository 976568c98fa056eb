//! Rows from conflicts, for what the relaxation cannot see by itself.
//!
//! A play at the relaxation's value would pay no reduced cost. The search is asked for one, and names a
//! few reduced costs of which one must be paid: a *core*. As a row, a core cuts off the fractional play.
//! The least of its costs is taken off them all and the search is asked again, until it finds a play.

use tarstuff_search::Budget;

use super::relaxation::Relaxation;
use crate::sets::bounds::SCALE;
use crate::sets::cdcl::{Cdcl, SearchResult};
use crate::sets::circuit::Lit;
use crate::sets::log::{Inequality, Row};
use crate::sets::parts::Plan;

/// A literal is avoided if the fractional play has less of it than this, and it costs more than that.
const MOST_SHARE: f32 = 0.2;
const LEAST_COST: i64 = SCALE / 32;

/// Adds cores to the search and the relaxation for about `effort` ticks. Returns a play if it comes upon one.
pub(crate) fn find(
    cdcl: &mut Cdcl,
    relaxation: &mut Relaxation,
    effort: u64,
    budget: &Budget,
) -> Option<Plan> {
    let mut costs = relaxation.duals_with_slacks(cdcl).reduced_costs(|var| cdcl.fixed(var));
    costs.retain(|&(lit, _)| relaxation.share(lit) < MOST_SHARE);
    let last_tick = cdcl.ticks() + effort;
    let mut cores = Vec::new();
    let plan = loop {
        let dear = costs.iter().filter(|&&(lit, cost)| cost > LEAST_COST && cdcl.fixed(lit.var()).is_none());
        let avoided: Vec<Lit> = dear.map(|&(lit, _)| !lit).collect();
        match cdcl.solve(&avoided, last_tick.saturating_sub(cdcl.ticks()), budget) {
            SearchResult::Found(plan) => break Some(plan),
            SearchResult::Refuted(core, why) if !core.is_empty() => {
                debug_assert!(core.iter().all(|&lit| avoided.binary_search(&!lit).is_ok()));
                discount(&mut costs, &core);
                cores.push(Row { says: Inequality::at_least(1, &core), why });
                cdcl.add_ticks(costs.len() as u64 / 4);
                if cdcl.ticks() > last_tick || budget.exceeded().is_some() {
                    break None;
                }
            }
            SearchResult::Refuted(..) | SearchResult::Undecided => break None,
        }
    };
    for core in &cores {
        cdcl.add(core);
    }
    cdcl.settle();
    relaxation.add_cores(cores);
    plan
}

/// Takes the least cost in a core off all its literals.
fn discount(costs: &mut [(Lit, i64)], core: &[Lit]) {
    let place_of = |lit: &Lit| costs.binary_search_by_key(lit, |&(lit, _)| lit).ok();
    let places: Vec<usize> = core.iter().filter_map(place_of).collect();
    let least = places.iter().map(|&at| costs[at].1).min().unwrap_or(0);
    for at in places {
        costs[at].1 -= least;
    }
}
