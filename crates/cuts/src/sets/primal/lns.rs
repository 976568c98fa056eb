//! Large neighbourhood search: solves one window of a play afresh, with all cuts outside kept as they are.
//!
//! A plain limit on the cost tells the search little until the last cut. The relaxation's reduced costs tell
//! it at once which choices are wasteful, and they show where in the room a window is worth opening.

use tarstuff_proof::format::Cite;
use tarstuff_puzzle::Square;
use tarstuff_search::Budget;

use super::dig::trimmed;
use super::waste::wasteful_variable;
use crate::sets::bounds::{Guide, LEAST_DUAL, SCALE, reduced_cost_constraint};
use crate::sets::cdcl::{Cdcl, SearchResult, Snapshot};
use crate::sets::circuit::{Lit, Var, Window, WindowSize};
use crate::sets::log::{Inequality, Justification, Row};
use crate::sets::parts::{Part, Plan};

/// The ticks that a window may take for each better play.
const EFFORT: u64 = 200_000;
/// The squares in a window: more while windows are solved to the end, fewer while they are not.
const FIRST_AREA: f32 = 60.0;
const GROWTH: f32 = 1.05;
const SHRINKAGE: f32 = 0.93;
/// The search starts from the play, with one variable in this many turned round.
const FLIP_ONE_IN: u32 = 8;

pub(super) struct NeighbourhoodSearch<'a> {
    part: &'a Part,
    cdcl: Cdcl<'a>,
    /// The search with nothing fixed.
    start: Snapshot,
    cuts: Vec<(Var, Square)>,
    size: WindowSize,
}

/// What the guide's duals say once all outside a window is fixed, times the scale.
struct WindowCosts {
    least: i64,
    reduced_costs: Vec<(Lit, i64)>,
}

impl<'a> NeighbourhoodSearch<'a> {
    pub(super) fn new(part: &'a Part) -> Self {
        let mut cdcl = Cdcl::new(part, None);
        let cuts = part.circuit.vars().filter_map(|var| Some((var, part.circuit.square(var)?))).collect();
        Self { part, start: cdcl.snapshot(), cdcl, cuts, size: WindowSize::new(FIRST_AREA) }
    }

    pub(super) fn ticks(&self) -> u64 {
        self.cdcl.ticks()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.cdcl.bytes()
    }

    /// A play that is no worse, and differs at most in one window.
    pub(super) fn improve(
        &mut self,
        current: &Plan,
        guide: &Guide,
        random: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<Plan> {
        let circuit = &self.part.circuit;
        self.cdcl.add_ticks(2 * (circuit.len() + guide.rows.len()) as u64);
        let playout = current.playout(circuit);
        let wasteful = circuit.place(wasteful_variable(&playout, guide, random)?);
        let window = Window::random(wasteful, self.size, random);
        for &(cut, square) in &self.cuts {
            if !window.contains(square) {
                self.cdcl.fix(cut.is(playout.is_true(cut)));
            }
        }
        self.cdcl.settle();
        let costs = self.window_costs(guide);
        for var in circuit.vars() {
            let is_flipped = random.u32(0..FLIP_ONE_IN) == 0;
            self.cdcl.phases[var] = playout.is_true(var) != is_flipped;
        }
        let found = self.descend(current.cost, &costs, budget);
        self.cdcl.restore(&self.start);
        found
    }

    /// First wanders to any play that is no worse, which gets it across plateaus, and then to better ones.
    fn descend(&mut self, cost: u32, costs: &WindowCosts, budget: &Budget) -> Option<Plan> {
        let mut found = None;
        let mut most = i64::from(cost);
        let resizing = loop {
            self.require(Inequality::at_most(most, &self.part.cost));
            self.require(reduced_cost_constraint(&costs.reduced_costs, most * SCALE - costs.least));
            match self.cdcl.solve(&[], EFFORT, budget) {
                SearchResult::Found(plan) => {
                    let plan = trimmed(self.part, plan);
                    most = i64::from(plan.cost) - 1;
                    found = Some(plan);
                }
                SearchResult::Refuted(..) => break GROWTH,
                SearchResult::Undecided | SearchResult::Consistent => break SHRINKAGE,
            }
        };
        self.size.scale(resizing);
        found
    }

    fn require(&mut self, says: Inequality) {
        self.cdcl.add(&Row { says, why: Justification::Given(Cite::BETTER) });
    }

    fn window_costs(&mut self, guide: &Guide) -> WindowCosts {
        let cdcl = &mut self.cdcl;
        let mut least = guide.duals.objective(|var| cdcl.fixed(var));
        let mut reduced_costs = guide.duals.reduced_costs(|var| cdcl.fixed(var));
        for (says, dual) in &guide.rows {
            let slack = says.least_slack(|var| cdcl.fixed(var)).max(0);
            least += slack * dual;
            if *dual > LEAST_DUAL && says.terms.iter().any(|&(var, _)| cdcl.fixed(var).is_none()) {
                let more_slack = cdcl.define(&says.with_slack(slack + 1));
                reduced_costs.push((more_slack.is(true), *dual));
            }
        }
        WindowCosts { least, reduced_costs }
    }
}
