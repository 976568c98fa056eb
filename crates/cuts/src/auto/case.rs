//! Raises the bound of a part within one case, round by round.
//!
//! Everything here supposes that a play beats the best one known. Each round solves the relaxation,
//! adds rows that its fractional play breaks, and lets the search use the prices as a tight allowance.

use tarstuff_search::Budget;

use super::dig::needed;
use super::learn::{Learner, Verdict};
use super::lemma::{Because, Notebook};
use super::literal::{Lit, Var};
use super::part::Part;
use super::play::Plan;
use super::price::allowance;
use super::relaxation::{Relaxation, SCALE};
use super::row::{Inequality, Row};
use super::standing::Standing;
use super::{cores, local, separate};

/// The ticks of plain search for each fact that are tried before any relaxation.
const FIRST_TRY: u64 = 30;
/// How often one round may look at the relaxation's progress.
const LOOKS: u32 = 16;
/// Cores are sought once a round raises the relaxation by less than this.
const SLOW_GAIN: f32 = 0.2;
/// A case is split once three rounds close less than this share of its gap.
const STALLED: f32 = 0.1;

#[derive(Clone)]
pub(super) struct Case<'a> {
    part: &'a Part,
    standing: &'a Standing,
    /// That the cost is under `to_beat`.
    supposition: Because,
    to_beat: u32,
    pub(super) learner: Learner<'a>,
    /// The search's handles on the rows that limit the cost, and the surcharges.
    limits: [Option<usize>; 2],
    relaxation: Relaxation<'a>,
    random: fastrand::Rng,
    /// No play in this case costs less, as the contradiction shows.
    pub(super) proven: Option<(u32, Because)>,
    /// What the relaxation was worth after each round.
    values: Vec<f32>,
    is_fresh: bool,
}

impl<'a> Case<'a> {
    /// The case that the cost is under the best known, in a notebook that supposes so.
    pub(super) fn new(
        part: &'a Part,
        standing: &'a Standing,
        (book, supposition): (Notebook, Because),
        landmarks: Vec<Row>,
    ) -> Self {
        let mut relaxation = Relaxation::new(part);
        landmarks.into_iter().for_each(|row| relaxation.add(row, 1.0));
        Self {
            part,
            standing,
            supposition,
            to_beat: u32::MAX,
            learner: Learner::new(part, Some(book)),
            limits: [None; 2],
            relaxation,
            random: fastrand::Rng::with_seed(0),
            proven: None,
            values: Vec::new(),
            is_fresh: true,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.learner.bytes() + self.relaxation.bytes()
    }

    pub(super) fn is_closed(&self) -> bool {
        self.proven.as_ref().is_some_and(|(bound, _)| *bound >= self.standing.to_beat())
    }

    /// What the relaxation is worth, as far as known.
    pub(super) fn value(&self) -> f32 {
        self.relaxation.value
    }

    /// Works for one round, and returns the ticks spent.
    pub(super) fn round(&mut self, budget: &Budget) -> u64 {
        let before = self.learner.ticks;
        self.tighten();
        if std::mem::take(&mut self.is_fresh) {
            self.search(FIRST_TRY * self.part.circuit.len() as u64, budget);
            return self.learner.ticks - before;
        }
        if !self.relaxation.has_local_rows() {
            self.relaxation.add_local_rows(local::rows(self.part, self.learner.book()));
        }
        let relaxing = self.relax(budget);
        if self.is_closed() || budget.exceeded().is_some() {
            return relaxing;
        }
        let (part, point, book, seed) =
            (self.part, self.relaxation.point.clone(), self.learner.book().clone(), self.random.u64(..));
        let is_possible: Vec<bool> =
            part.circuit.vars().map(|var| self.learner.fixed(var) != Some(false)).collect();
        let ((rows, separating), ()) = rayon::join(
            || separate::barriers(part, &point, &is_possible, &book, seed, budget),
            || {
                self.allow();
                for var in part.circuit.vars() {
                    self.learner.phases[var] = point[var] > 0.2 + 0.6 * self.random.f32();
                }
                if self.gain(1) < SLOW_GAIN
                    && let Some(plan) =
                        cores::find(&mut self.learner, &mut self.relaxation, 2 * relaxing, budget)
                {
                    self.offer(plan);
                }
                self.search(relaxing / 2, budget);
            },
        );
        rows.into_iter().for_each(|row| self.relaxation.add(row, 0.0));
        relaxing + separating + self.learner.ticks - before
    }

    /// How much the relaxation rose in the last few rounds.
    fn gain(&self, rounds: usize) -> f32 {
        self.values.iter().rev().nth(rounds).map_or(f32::MAX, |earlier| self.value() - earlier)
    }

    /// The fact to split this case on, once rounds no longer pay.
    pub(super) fn split_point(&self) -> Option<Var> {
        let (circuit, point) = (&self.part.circuit, &self.relaxation.point);
        let gap = self.to_beat as f32 - 1.0 - self.value();
        if self.gain(3) > (STALLED * gap).max(0.02) {
            return None;
        }
        let doubt = |var: Var| point[var].min(1.0 - point[var]);
        let is_open = |&var: &Var| doubt(var) > 0.2 && self.learner.fixed(var).is_none();
        let stakes = self.relaxation.stakes();
        let by_merit =
            |&a: &Var, &b: &Var| (doubt(a) * (1.0 + stakes[a])).total_cmp(&(doubt(b) * (1.0 + stakes[b])));
        let corners = circuit.vars().filter(|&var| circuit.corner(var).is_some());
        corners
            .filter(is_open)
            .max_by(by_merit)
            .or_else(|| circuit.choices().filter(is_open).max_by(by_merit))
    }

    /// A copy of this case in which a literal is supposed as well.
    pub(super) fn with(&self, lit: Lit) -> Self {
        let mut case = Self { proven: None, values: Vec::new(), ..self.clone() };
        case.learner.suppose(lit);
        case
    }

    fn tighten(&mut self) {
        let to_beat = self.standing.to_beat();
        if to_beat < self.to_beat {
            self.to_beat = to_beat;
            let says = Inequality::at_most(i64::from(to_beat) - 1, &self.part.cost);
            self.limit(0, &Row { says, because: self.supposition.clone() });
        }
    }

    fn limit(&mut self, which: usize, row: &Row) {
        let handle = self.learner.add(row);
        self.limits[which].replace(handle).into_iter().for_each(|old| self.learner.retire(old));
        self.learner.settle();
    }

    fn offer(&mut self, plan: Plan) {
        let plan = if self.part.is_dig() { needed(self.part, &plan.choices).unwrap_or(plan) } else { plan };
        self.standing.offer(plan);
        self.tighten();
    }

    fn search(&mut self, effort: u64, budget: &Budget) {
        let stop = self.learner.ticks + effort;
        loop {
            match self.learner.solve(&[], stop.saturating_sub(self.learner.ticks), budget) {
                Verdict::Found(plan) => self.offer(plan),
                Verdict::Refuted(_, because) => return self.proven = Some((self.to_beat, because)),
                Verdict::Undecided => return,
            }
            if self.standing.is_closed() {
                return;
            }
        }
    }

    fn relax(&mut self, budget: &Budget) -> u64 {
        let (target, mut looks) = (self.to_beat as f32 - 1.0, 0);
        let ticks = self.relaxation.solve(&self.learner, |quality| {
            looks += 1;
            let is_solved = quality.cost < quality.bound + 0.02 && quality.breach < 0.01;
            quality.bound > target + 0.02 || is_solved || looks >= LOOKS || budget.exceeded().is_some()
        });
        self.values.push(self.value());
        self.standing.record().guide = self.relaxation.guide().into();
        let mut prices = self.relaxation.prices(self.learner.numbers().len(), false);
        let bound = prices.bound(|var| self.learner.fixed(var)).min(self.to_beat);
        if self.proven.as_ref().is_none_or(|(proven, _)| bound > *proven) {
            prices.multiples.push((SCALE, self.supposition.clone()));
            self.proven =
                Some((bound, self.learner.book().sum(&[], prices.multiples, 0, &Inequality::absurd())));
        }
        ticks
    }

    /// A play that beats the best can afford only so much above the floor that the prices set.
    fn allow(&mut self) {
        self.relaxation.name_slacks(&mut self.learner);
        let mut prices = self.relaxation.prices(self.learner.numbers().len(), true);
        let fixed = |var| self.learner.fixed(var);
        let says = allowance(
            &prices.surcharges(fixed),
            (i64::from(self.to_beat) - 1) * SCALE - prices.floor(fixed),
            SCALE,
        );
        prices.multiples.push((SCALE, self.supposition.clone()));
        let because = self.learner.book().sum(self.learner.numbers(), prices.multiples, 1, &says);
        self.limit(1, &Row { says, because });
    }
}
