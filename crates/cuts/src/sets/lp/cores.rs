//! Rows from conflicts, for what the relaxation cannot see by itself.
//!
//! A play at the relaxation's value would pay no reduced cost. The search is asked for one, and names a
//! few reduced costs of which one must be paid: a *core*. As a row, a core cuts off the fractional play.
//! The least of its costs is taken off them all and the search is asked again, until it finds a play.
//!
//! The search proves each core from the circuit, so they allow every element that is wired.

use tarstuff_search::Budget;

use super::relaxation::Relaxation;
use crate::sets::bounds::SCALE;
use crate::sets::cdcl::{Cdcl, SearchResult};
use crate::sets::circuit::{Lit, Window, WindowSize};
use crate::sets::log::{Inequality, Justification, Row};
use crate::sets::parts::Plan;

/// A literal is avoided if the fractional play has less of it than this, and it costs more than that.
const MOST_SHARE: f32 = 0.2;
const LEAST_COST: i64 = SCALE / 32;
/// In a window the dearest literals are avoided first, since a core is worth only as much as its cheapest.
const STRATA: [i64; 3] = [SCALE / 2, SCALE / 6, SCALE / 18];
/// The squares in a window: more while windows have no core, fewer while they are too hard.
const FIRST_AREA: f32 = 36.0;
const GROWTH: f32 = 1.04;
const SHRINKAGE: f32 = 0.92;
/// One search in a window may take one part in this many of the effort.
const SEARCHES_PER_EFFORT: u64 = 10;

/// Adds cores to the search and the relaxation for about `effort` ticks. Returns a play if it comes upon one.
pub(crate) fn find(
    cdcl: &mut Cdcl,
    relaxation: &mut Relaxation,
    effort: u64,
    budget: &Budget,
) -> Option<Plan> {
    let mut harvest = Harvest::new(cdcl, relaxation);
    let last_tick = cdcl.ticks() + effort;
    let plan = loop {
        let avoided = harvest.avoided(0..harvest.costs.len(), LEAST_COST, cdcl);
        match cdcl.solve(&avoided, last_tick.saturating_sub(cdcl.ticks()), budget) {
            SearchResult::Found(plan) => break Some(plan),
            SearchResult::Refuted(core, why) if !core.is_empty() => {
                harvest.add(&core, why, 1);
                cdcl.add_ticks(harvest.costs.len() as u64 / 4);
                if cdcl.ticks() > last_tick || budget.exceeded().is_some() {
                    break None;
                }
            }
            SearchResult::Refuted(..) | SearchResult::Consistent | SearchResult::Undecided => break None,
        }
    };
    harvest.hand_over(cdcl, relaxation);
    plan
}

/// Looks for cores in one window after another. Those are smaller, and one hard place does not hide the others.
#[derive(Clone, Copy)]
pub(crate) struct Windows {
    size: WindowSize,
}

impl Default for Windows {
    fn default() -> Self {
        Self { size: WindowSize::new(FIRST_AREA) }
    }
}

impl Windows {
    /// Adds cores to the search and the relaxation for about `effort` ticks.
    pub(crate) fn find(
        &mut self,
        cdcl: &mut Cdcl,
        relaxation: &mut Relaxation,
        effort: u64,
        random: &mut fastrand::Rng,
        budget: &Budget,
    ) {
        let mut harvest = Harvest::new(cdcl, relaxation);
        let last_tick = cdcl.ticks() + effort;
        while cdcl.ticks() < last_tick
            && budget.exceeded().is_none()
            && let Some(&(lit, _)) = random.choice(&harvest.costs)
        {
            let window = Window::random(cdcl.place(lit.var()), self.size, random);
            let resizing = harvest.within(window, cdcl, effort / SEARCHES_PER_EFFORT, budget);
            self.size.scale(resizing);
        }
        harvest.hand_over(cdcl, relaxation);
    }
}

/// The cores so far, and the reduced costs that they have left.
struct Harvest {
    costs: Vec<(Lit, i64)>,
    cores: Vec<Row>,
}

impl Harvest {
    fn new(cdcl: &Cdcl, relaxation: &Relaxation) -> Self {
        let mut costs = relaxation.duals_with_slacks(cdcl).reduced_costs(|var| cdcl.fixed(var));
        costs.retain(|&(lit, _)| relaxation.share(lit) < MOST_SHARE);
        Self { costs, cores: Vec::new() }
    }

    /// The opposites of the open literals at these places in the list that cost more than `least`.
    fn avoided(&self, places: impl Iterator<Item = usize>, least: i64, cdcl: &Cdcl) -> Vec<Lit> {
        let is_dear = |&(lit, cost): &(Lit, i64)| cost > least && cdcl.fixed(lit.var()).is_none();
        places.map(|at| self.costs[at]).filter(is_dear).map(|(lit, _)| !lit).collect()
    }

    /// Takes so many times the least cost in a core off all its literals.
    fn add(&mut self, core: &[Lit], why: Justification, times: i64) {
        let place_of = |lit: &Lit| self.costs.binary_search_by_key(lit, |&(lit, _)| lit).ok();
        let places: Vec<usize> = core.iter().filter_map(place_of).collect();
        debug_assert_eq!(places.len(), core.len(), "a core has only literals that were avoided");
        let least = places.iter().map(|&at| self.costs[at].1).min().unwrap_or(0);
        for at in places {
            self.costs[at].1 -= times * least;
        }
        self.cores.push(Row { says: Inequality::at_least(1, core), why });
    }

    /// Finds the cores of one window, and returns by what factor the next should be larger.
    fn within(&mut self, window: Window, cdcl: &mut Cdcl, effort: u64, budget: &Budget) -> f32 {
        let is_inside = |&at: &usize| window.contains(cdcl.place(self.costs[at].0.var()));
        let inside: Vec<usize> = (0..self.costs.len()).filter(is_inside).collect();
        cdcl.focus_on(Some(window.with_margin()));
        let mut resizing = GROWTH;
        for least in STRATA {
            while budget.exceeded().is_none() {
                match cdcl.solve(&self.avoided(inside.iter().copied(), least, cdcl), effort, budget) {
                    // Taking off more than is due moves on sooner, to cores that differ.
                    SearchResult::Refuted(core, why) if !core.is_empty() => self.add(&core, why, 2),
                    SearchResult::Consistent | SearchResult::Found(_) => break,
                    SearchResult::Refuted(..) | SearchResult::Undecided => return SHRINKAGE,
                }
                resizing = 1.0;
            }
        }
        resizing
    }

    fn hand_over(self, cdcl: &mut Cdcl, relaxation: &mut Relaxation) {
        cdcl.focus_on(None);
        for core in &self.cores {
            cdcl.add(core);
        }
        cdcl.settle();
        relaxation.add_cores(self.cores);
    }
}
