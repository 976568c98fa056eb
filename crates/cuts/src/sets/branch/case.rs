//! Raises the bound of a part within one case, round by round.
//!
//! Everything here supposes that a play beats the incumbent. Each round solves the relaxation, adds rows
//! that its fractional play breaks, and lets the search fix variables by their reduced costs.

use tarstuff_search::{Budget, Limit, Reservation};

use crate::sets::bounds::{Gap, SCALE, reduced_cost_constraint};
use crate::sets::cdcl::{Cdcl, SearchResult};
use crate::sets::circuit::{Lit, Var};
use crate::sets::log::{Justification, ProofLog, Row};
use crate::sets::lp::separation::Separation;
use crate::sets::lp::{Relaxation, cores, local};
use crate::sets::memory::hold;
use crate::sets::parts::{Part, Plan};
use crate::sets::primal::trimmed;

/// The ticks of plain search for each fact that are tried before any relaxation.
const FIRST_TRY: u64 = 30;
/// How often one round may look at the relaxation's progress.
const LOOKS: u32 = 16;
/// Values of the relaxation that differ by less than this count as equal.
const TOLERANCE: f32 = 0.02;
/// A fractional play that breaks no row by this much counts as feasible.
const MOST_VIOLATION: f32 = 0.01;
/// Cores are sought once a round raises the relaxation by less than this.
const SLOW_GAIN: f32 = 0.2;
/// A case is split once so many rounds close less than this share of its gap.
const STALLED_ROUNDS: usize = 3;
const STALLED_SHARE: f32 = 0.1;
/// A variable is split on only if it is at least this far from both 0 and 1.
const LEAST_FRACTIONALITY: f32 = 0.2;

/// No play in a case costs less than the bound.
#[derive(Clone)]
pub(super) struct Proven {
    pub(super) bound: u32,
    /// What follows from supposing that one does.
    pub(super) contradiction: Justification,
}

pub(crate) struct Case<'a> {
    part: &'a Part,
    gap: &'a Gap,
    /// That the cost is under `cutoff`.
    supposition: Justification,
    cutoff: u32,
    pub(crate) cdcl: Cdcl<'a>,
    /// The search's handles on the rows that limit the cost, and the reduced costs.
    cutoff_row: Option<usize>,
    reduced_cost_row: Option<usize>,
    relaxation: Relaxation<'a>,
    random: fastrand::Rng,
    pub(super) proven: Option<Proven>,
    /// What the relaxation was worth after each round.
    values: Vec<f32>,
    is_fresh: bool,
    memory: Reservation,
}

impl<'a> Case<'a> {
    /// The case that the cost is under the incumbent's.
    pub(crate) fn new(
        part: &'a Part,
        gap: &'a Gap,
        log: &ProofLog,
        landmarks: Vec<Row>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let memory = budget.reserve(Cdcl::bytes_to_build(&part.circuit))?;
        let (log, supposition) = log.suppose();
        let mut relaxation = Relaxation::new(part);
        relaxation.add(landmarks, 1.0);
        let mut case = Self {
            part,
            gap,
            supposition,
            cutoff: u32::MAX,
            cdcl: Cdcl::new(part, Some(log)),
            cutoff_row: None,
            reduced_cost_row: None,
            relaxation,
            random: fastrand::Rng::with_seed(0),
            proven: None,
            values: Vec::new(),
            is_fresh: true,
            memory,
        };
        case.make_room_for(0)?;
        Ok(case)
    }

    /// A copy of this case in which a literal is supposed as well.
    pub(crate) fn with(&self, lit: Lit, budget: &Budget) -> Result<Self, Limit> {
        let memory = budget.reserve(self.memory.bytes())?;
        let mut cdcl = self.cdcl.clone();
        cdcl.suppose(lit);
        Ok(Self {
            supposition: self.supposition.clone(),
            cdcl,
            relaxation: self.relaxation.clone(),
            random: self.random.clone(),
            proven: None,
            values: Vec::new(),
            memory,
            ..*self
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.cdcl.bytes() + self.relaxation.bytes()
    }

    /// Pays for all that it holds, and for so much more.
    fn make_room_for(&mut self, more_bytes: u64) -> Result<(), Limit> {
        let bytes = self.bytes() + more_bytes;
        hold(&mut self.memory, bytes)
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.proven.as_ref().is_some_and(|proven| proven.bound >= self.gap.cutoff())
    }

    /// What the relaxation is worth, as far as known.
    pub(super) fn value(&self) -> f32 {
        self.relaxation.value
    }

    /// Works for one round, and returns the ticks spent. What it proved before a limit still stands.
    pub(crate) fn round(&mut self, budget: &Budget) -> Result<u64, Limit> {
        let ticks_before = self.cdcl.ticks();
        self.tighten_cutoff();
        if self.is_fresh {
            self.is_fresh = false;
            self.search(FIRST_TRY * self.part.circuit.len() as u64, budget);
            self.make_room_for(0)?;
            return Ok(self.cdcl.ticks() - ticks_before);
        }
        if !self.relaxation.has_local_rows() {
            self.relaxation.add_local_rows(local::rows(self.part, self.cdcl.log(), budget)?);
        }
        self.make_room_for(self.relaxation.bytes_to_solve(&self.cdcl))?;
        let relaxing = self.relax(budget);
        if self.is_closed() {
            return Ok(relaxing);
        }
        budget.check()?;
        self.make_room_for(self.relaxation.bytes_to_define_slacks())?;
        let separating = self.separate_and_search(relaxing, budget)?;
        self.make_room_for(0)?;
        Ok(relaxing + separating + self.cdcl.ticks() - ticks_before)
    }

    /// Solves the relaxation, proves its bound, and returns the ticks spent.
    fn relax(&mut self, budget: &Budget) -> u64 {
        let dearest_of_interest = self.cutoff as f32 - 1.0;
        let mut looks = 0;
        let ticks = self.relaxation.solve(&self.cdcl, |quality| {
            looks += 1;
            let closes_the_case = quality.bound > dearest_of_interest + TOLERANCE;
            let is_solved = quality.cost < quality.bound + TOLERANCE && quality.violation < MOST_VIOLATION;
            closes_the_case || is_solved || looks >= LOOKS || budget.exceeded().is_some()
        });
        self.values.push(self.value());
        self.gap.set_guide(self.relaxation.guide());

        let duals = self.relaxation.duals(&self.cdcl);
        let bound = duals.bound(|var| self.cdcl.fixed(var)).min(self.cutoff);
        if self.proven.as_ref().is_none_or(|proven| bound > proven.bound) {
            let mut of = duals.multiples;
            of.push((SCALE, self.supposition.clone()));
            self.proven = Some(Proven { bound, contradiction: self.cdcl.log().contradiction(of) });
        }
        ticks
    }

    /// Looks for rows that the fractional play breaks, while the search looks for a play near it. Returns the
    /// ticks of the former.
    fn separate_and_search(&mut self, relaxing_ticks: u64, budget: &Budget) -> Result<u64, Limit> {
        let part = self.part;
        let point = self.relaxation.point.clone();
        let is_possible: Vec<bool> =
            part.circuit.vars().map(|var| self.cdcl.fixed(var) != Some(false)).collect();
        let log = self.cdcl.log().clone();
        let separation = Separation { part, point: &point, is_possible: &is_possible, log: &log, budget };
        let seed = self.random.u64(..);
        let (found, ()) =
            rayon::join(|| separation.run(seed), || self.search_near(&point, relaxing_ticks, budget));
        let mut ticks = 0;
        for planes in found? {
            ticks += planes.ticks;
            self.relaxation.add(planes.rows, 0.0);
        }
        Ok(ticks)
    }

    fn search_near(&mut self, point: &[f32], relaxing_ticks: u64, budget: &Budget) {
        self.limit_reduced_costs();
        // Randomised rounding, which leaves the shares near 0 and 1 alone.
        for var in self.part.circuit.vars() {
            let threshold = 0.2 + 0.6 * self.random.f32();
            self.cdcl.phases[var] = point[var.index()] > threshold;
        }
        if self.gain(1) < SLOW_GAIN
            && let Some(plan) = cores::find(&mut self.cdcl, &mut self.relaxation, 2 * relaxing_ticks, budget)
        {
            self.offer(plan);
        }
        self.search(relaxing_ticks / 2, budget);
    }

    fn search(&mut self, effort: u64, budget: &Budget) {
        let last_tick = self.cdcl.ticks() + effort;
        loop {
            match self.cdcl.solve(&[], last_tick.saturating_sub(self.cdcl.ticks()), budget) {
                SearchResult::Found(plan) => self.offer(plan),
                SearchResult::Refuted(_, contradiction) => {
                    self.proven = Some(Proven { bound: self.cutoff, contradiction });
                    return;
                }
                SearchResult::Undecided => return,
            }
            if self.gap.is_closed() {
                return;
            }
        }
    }

    fn offer(&mut self, plan: Plan) {
        debug_assert!(plan.cost < self.cutoff, "the search keeps to the supposition");
        self.gap.offer(trimmed(self.part, plan));
        self.tighten_cutoff();
    }

    fn tighten_cutoff(&mut self) {
        let cutoff = self.gap.cutoff();
        if cutoff < self.cutoff {
            self.cutoff = cutoff;
            let row = Row { says: self.part.costs_under(cutoff), why: self.supposition.clone() };
            replace_row(&mut self.cdcl, &mut self.cutoff_row, &row);
        }
    }

    /// Reduced-cost fixing: a play that beats the incumbent can pay only so much above the dual objective.
    fn limit_reduced_costs(&mut self) {
        self.relaxation.define_slacks(&mut self.cdcl);
        let duals = self.relaxation.duals_with_slacks(&self.cdcl);
        let fixed = |var| self.cdcl.fixed(var);
        let spare = (i64::from(self.cutoff) - 1) * SCALE - duals.objective(fixed);
        let says = reduced_cost_constraint(&duals.reduced_costs(fixed), spare);
        let mut of = duals.multiples;
        of.push((SCALE, self.supposition.clone()));
        let why = self.cdcl.log().sum(self.cdcl.numbers(), of, 1, &says);
        replace_row(&mut self.cdcl, &mut self.reduced_cost_row, &Row { says, why });
    }

    /// How much the relaxation rose in the last few rounds.
    fn gain(&self, rounds: usize) -> f32 {
        self.values.iter().rev().nth(rounds).map_or(f32::MAX, |earlier| self.value() - earlier)
    }

    /// The fact to split this case on, once rounds no longer pay: a corner if there is one, or else a choice.
    pub(super) fn branching_variable(&self) -> Option<Var> {
        let gap = self.cutoff as f32 - 1.0 - self.value();
        if self.gain(STALLED_ROUNDS) > (STALLED_SHARE * gap).max(TOLERANCE) {
            return None;
        }
        let circuit = &self.part.circuit;
        let point = &self.relaxation.point;
        let dual_weights = self.relaxation.dual_weights();
        let fractionality = |var: Var| point[var].min(1.0 - point[var]);
        let is_open = |&var: &Var| fractionality(var) > LEAST_FRACTIONALITY && self.cdcl.fixed(var).is_none();
        let merit = |var: Var| fractionality(var) * (1.0 + dual_weights[var]);
        let by_merit = |&a: &Var, &b: &Var| merit(a).total_cmp(&merit(b));
        let corner = circuit.vars().filter(|&var| circuit.is_corner(var)).filter(is_open).max_by(by_merit);
        corner.or_else(|| circuit.choices().filter(is_open).max_by(by_merit))
    }
}

/// Gives the search a row in place of the one that the handle names.
fn replace_row(cdcl: &mut Cdcl, handle: &mut Option<usize>, row: &Row) {
    if let Some(old) = handle.replace(cdcl.add(row)) {
        cdcl.retire(old);
    }
    cdcl.settle();
}
