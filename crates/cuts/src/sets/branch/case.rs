//! Raises the bound of a part within one case, round by round.
//!
//! Everything here supposes that a play beats the incumbent. Each round solves the relaxation, adds rows
//! that its fractional play breaks, and lets the search fix variables by their reduced costs.

use std::ops::RangeInclusive;

use tarstuff_search::{Budget, Limit, Reservation};

use super::learning::Learning;
use crate::sets::bounds::{Gap, SCALE, reduced_cost_constraint};
use crate::sets::cdcl::{Cdcl, SearchResult};
use crate::sets::circuit::{Lit, Var};
use crate::sets::log::{Justification, Packer, ProofLog, Row};
use crate::sets::lp::separation::Separation;
use crate::sets::lp::{Relaxation, cores, local};
use crate::sets::memory::hold;
use crate::sets::parts::{Part, Plan};
use crate::sets::primal::trimmed;

/// The ticks of plain search for each fact that are tried before any relaxation.
const FIRST_TRY: u64 = 30;
/// How often one round may look at the relaxation's progress. While its rows still change much, half as often.
const LOOKS: u32 = 16;
/// Values of the relaxation that differ by less than this count as equal.
const TOLERANCE: f32 = 0.02;
/// A fractional play that breaks no row by this much counts as feasible.
const MOST_VIOLATION: f32 = 0.01;
/// Cores are sought once a round raises the relaxation by less than this.
const SLOW_GAIN: f32 = 0.4;
/// Their search gets so many ticks for each of the relaxation's, and as many again after each so many rounds.
const CORE_SHARE: u64 = 2;
const ROUNDS_PER_RAISE: u64 = 40;
/// One round in so many seeks them in windows: while the gap is wide, and after that.
const WIDE_WINDOW_PERIOD: u32 = 2;
const WINDOW_PERIOD: u32 = 3;
/// Barriers must be broken by less while fewer are found than one for so many facts, and by more otherwise.
const FACTS_PER_BARRIER: usize = 400;
const VIOLATIONS: RangeInclusive<f32> = 0.05..=0.5;
const VIOLATION_SHRINKAGE: f32 = 0.6;
const VIOLATION_GROWTH: f32 = 1.2;
/// A case is split once so many rounds, and two more for each unit of its gap, close less than this share of the
/// gap, or of one unit. Cores add up over the whole room, while cases multiply.
const STALLED_ROUNDS: usize = 3;
const OPEN_ENDED_STALLED_ROUNDS: usize = 12;
const STALLED_SHARE: f32 = 0.1;
/// Plain search gets much time within the first of these gaps, and little beyond the second.
const NARROW_GAP: f32 = 2.0;
const WIDE_GAP: f32 = 5.0;
/// Its ticks for each of the relaxation's: in a narrow gap, in a wide one, and otherwise.
const NARROW_SEARCH_SHARE: f32 = 2.5;
const WIDE_SEARCH_SHARE: f32 = 0.15;
const USUAL_SEARCH_SHARE: f32 = 0.5;
/// Randomised rounding draws its thresholds from this band, which leaves the shares near 0 and 1 alone.
const LEAST_THRESHOLD: f32 = 0.2;
const THRESHOLD_SPREAD: f32 = 0.6;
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
    least_violation: f32,
    windows: cores::Windows,
    random: fastrand::Rng,
    pub(super) proven: Option<Proven>,
    /// What the relaxation was worth after each round.
    values: Vec<f32>,
    /// With those of the cases that it lies in, and of earlier runs.
    rounds: u32,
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
            least_violation: *VIOLATIONS.end(),
            windows: cores::Windows::default(),
            random: fastrand::Rng::with_seed(0),
            proven: None,
            values: Vec::new(),
            rounds: 0,
            memory,
        };
        case.make_room_for(0)?;
        Ok(case)
    }

    /// All that it has learnt. It must not lie in another case.
    pub(super) fn learning(&self) -> Learning {
        let mut packer = Packer::default();
        let search = self.cdcl.pack(&mut packer);
        let relaxation = self.relaxation.pack(&mut packer);
        Learning { cutoff: self.gap.cutoff(), rounds: self.rounds, lemmas: packer.lemmas, search, relaxation }
    }

    /// A new case with what an earlier run has learnt, or `None` if that does not fit.
    pub(super) fn taught(mut self, learning: &Learning) -> Option<Self> {
        if learning.cutoff < self.gap.cutoff() {
            return None;
        }
        let unpacker = self.cdcl.unpack(&learning.search, &learning.lemmas, self.supposition.clone())?;
        self.relaxation.unpack(&learning.relaxation, &unpacker)?;
        self.rounds = learning.rounds;
        self.random.seed(learning.rounds.into());
        Some(self)
    }

    pub(super) fn rounds(&self) -> u32 {
        self.rounds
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
        self.rounds = self.rounds.saturating_add(1);
        if self.rounds == 1 {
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
        let most_looks = if self.gain(1) < SLOW_GAIN && self.spare() < WIDE_GAP { LOOKS } else { LOOKS / 2 };
        let mut looks = 0;
        let ticks = self.relaxation.solve(&self.cdcl, |quality| {
            looks += 1;
            let closes_the_case = quality.bound > dearest_of_interest + TOLERANCE;
            let is_solved = quality.cost < quality.bound + TOLERANCE && quality.violation < MOST_VIOLATION;
            closes_the_case || is_solved || looks >= most_looks || budget.exceeded().is_some()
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
        let separation = Separation {
            part,
            point: &point,
            is_possible: &is_possible,
            least_violation: self.least_violation,
            log: &log,
            budget,
        };
        let seed = self.random.u64(..);
        let (found, ()) =
            rayon::join(|| separation.run(seed), || self.search_near(&point, relaxing_ticks, budget));
        let planes = found?;
        let are_few = planes.rows.len() * FACTS_PER_BARRIER < part.circuit.len();
        let factor = if are_few { VIOLATION_SHRINKAGE } else { VIOLATION_GROWTH };
        self.least_violation = (factor * self.least_violation).clamp(*VIOLATIONS.start(), *VIOLATIONS.end());
        self.relaxation.add(planes.rows, 0.0);
        Ok(planes.ticks)
    }

    fn search_near(&mut self, point: &[f32], relaxing_ticks: u64, budget: &Budget) {
        self.limit_reduced_costs();
        for var in self.part.circuit.vars() {
            let threshold = LEAST_THRESHOLD + THRESHOLD_SPREAD * self.random.f32();
            self.cdcl.phases[var] = point[var.index()] > threshold;
        }
        if self.gain(1) < SLOW_GAIN {
            self.find_cores(CORE_SHARE * relaxing_ticks, budget);
        }
        self.search((self.search_share() * relaxing_ticks as f32) as u64, budget);
    }

    /// The plain search's ticks for each of the relaxation's. The less there is to spare, the more the reduced
    /// costs tell it.
    fn search_share(&self) -> f32 {
        match self.gap.incumbent_cost().map(|_| self.spare()) {
            Some(..NARROW_GAP) if self.part.is_open_ended() && self.gain(1) < SLOW_GAIN => {
                NARROW_SEARCH_SHARE
            }
            Some(WIDE_GAP..) => WIDE_SEARCH_SHARE,
            _ => USUAL_SEARCH_SHARE,
        }
    }

    /// In the whole part and in windows by turns, as each finds cores that the other misses. A dig's cores are long.
    fn find_cores(&mut self, effort: u64, budget: &Budget) {
        let effort = effort + effort * self.values.len() as u64 / ROUNDS_PER_RAISE;
        let period = if self.spare() > WIDE_GAP { WIDE_WINDOW_PERIOD } else { WINDOW_PERIOD };
        let is_turn_of_windows = self.part.is_open_ended() && self.rounds.is_multiple_of(period);
        let Self { cdcl, relaxation, random, .. } = self;
        if is_turn_of_windows {
            self.windows.find(cdcl, relaxation, effort, random, budget);
        } else if let Some(plan) = cores::find(cdcl, relaxation, effort, budget) {
            self.offer(plan);
        }
    }

    /// By how much a play that beats the incumbent can pass the relaxation.
    fn spare(&self) -> f32 {
        self.cutoff as f32 - 1.0 - self.value()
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
                SearchResult::Undecided | SearchResult::Consistent => return,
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

    fn do_rounds_pay(&self) -> bool {
        // Without an incumbent the gap says nothing.
        let gap = if self.gap.incumbent_cost().is_some() { self.spare() } else { 1.0 };
        let patience = if self.part.is_open_ended() { OPEN_ENDED_STALLED_ROUNDS } else { STALLED_ROUNDS };
        let least_gain = (STALLED_SHARE * gap.min(1.0)).max(TOLERANCE);
        self.gain(patience + 2 * gap as usize) > least_gain
    }

    /// The fact to split this case on, once rounds no longer pay: a corner if there is one, or else a choice.
    pub(super) fn branching_variable(&self) -> Option<Var> {
        if self.do_rounds_pay() {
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
