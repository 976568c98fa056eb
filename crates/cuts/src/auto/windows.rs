//! Improves a play by solving one window of it afresh, with all cuts outside kept as they are.
//!
//! A plain limit on the cost tells the search little until the last cut. The relaxation's prices tell
//! it at once which choices are wasteful, and they show where in the room a window is worth opening.

use tarstuff_proof::format::Cite;
use tarstuff_puzzle::Square;
use tarstuff_search::Budget;

use super::dig::needed;
use super::learn::{Learner, Mark, Verdict};
use super::lemma::Because;
use super::literal::{Lit, Var};
use super::part::Part;
use super::play::{Plan, Play};
use super::price::allowance;
use super::relaxation::{Guide, LEAST_DUAL, SCALE};
use super::row::{Inequality, Row};

/// The ticks that a window may take for each better play.
const EFFORT: u64 = 200_000;

pub(super) struct Windows<'a> {
    part: &'a Part,
    learner: Learner<'a>,
    start: Mark,
    cuts: Vec<(Var, Square)>,
    /// The squares in a window: more while windows are easy, fewer while they are hard.
    area: f32,
}

impl<'a> Windows<'a> {
    pub(super) fn new(part: &'a Part) -> Self {
        let mut learner = Learner::new(part, None);
        let cuts = part.circuit.vars().filter_map(|var| Some((var, part.circuit.square(var)?))).collect();
        Self { part, start: learner.mark(), learner, cuts, area: 60.0 }
    }

    pub(super) fn ticks(&self) -> u64 {
        self.learner.ticks
    }

    pub(super) fn bytes(&self) -> u64 {
        self.learner.bytes()
    }

    /// A play that is no worse, and differs at most in one window.
    pub(super) fn improve(
        &mut self,
        current: &Plan,
        guide: &Guide,
        random: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<Plan> {
        let part = self.part;
        self.learner.ticks += (2 * part.circuit.len() + 2 * guide.rows.len()) as u64;
        let play = current.play(&part.circuit);
        let centre =
            self.wasteful_square(&play, guide, random)?.offset(random.i32(-2..=2), random.i32(-2..=2));
        let stretch = (1.6 * random.f32() - 0.8).exp();
        let (wide, high) = (self.area.sqrt() * stretch / 2.0, self.area.sqrt() / stretch / 2.0);
        let is_inside =
            |at: Square| ((at.x - centre.x).abs() as f32) < wide && ((at.y - centre.y).abs() as f32) < high;
        for &(cut, _) in self.cuts.iter().filter(|(_, at)| !is_inside(*at)) {
            self.learner.fix(cut.is(play.holds(cut.is(true))));
        }
        self.learner.settle();
        let (floor, surcharges) = self.price(guide);

        // It first wanders to any play that is no worse, which gets it across plateaus.
        for var in part.circuit.vars() {
            self.learner.phases[var] = play.holds(var.is(true)) ^ (random.u32(0..8) == 0);
        }
        let (mut found, mut most) = (None, i64::from(current.cost));
        let is_easy = loop {
            for says in
                [Inequality::at_most(most, &part.cost), allowance(&surcharges, most * SCALE - floor, SCALE)]
            {
                self.learner.add(&Row { says, because: Because::Given(Cite::BETTER) });
            }
            match self.learner.solve(&[], EFFORT, budget) {
                Verdict::Found(plan) => {
                    let plan = if part.is_dig() { needed(part, &plan.choices).unwrap_or(plan) } else { plan };
                    most = i64::from(plan.cost) - 1;
                    found = Some(plan);
                }
                Verdict::Refuted(..) => break true,
                Verdict::Undecided => break false,
            }
        };
        self.learner.back_to(&self.start);
        self.area = (self.area * if is_easy { 1.05 } else { 0.93 }).clamp(16.0, 1e5);
        found
    }

    /// A square drawn in proportion to what the play pays there above the floor.
    fn wasteful_square(&self, play: &Play, guide: &Guide, random: &mut fastrand::Rng) -> Option<Square> {
        let surcharges = guide.prices.surcharges(|_| None).into_iter().filter(|&(lit, _)| play.holds(lit));
        let slacks = guide.rows.iter().filter_map(|(says, multiple)| {
            let slack = says.least_slack(|var| Some(play.holds(var.is(true))));
            let helpful = says.terms.iter().map(|&(var, weight)| var.is(weight > 0));
            Some((helpful.filter(|_| slack > 0).find(|&lit| play.holds(lit))?, slack * multiple))
        });
        let waste: Vec<(Lit, i64)> = surcharges.chain(slacks).collect();
        let mut rest = random.i64(0..=waste.iter().map(|(_, amount)| amount).sum());
        let drawn = waste.into_iter().find(|(_, amount)| {
            rest -= amount;
            rest <= 0
        });
        self.part.circuit.place(drawn?.0.var())
    }

    /// The least that a play costs with what is fixed, times the scale, and what costs extra in the window.
    fn price(&mut self, guide: &Guide) -> (i64, Vec<(Lit, i64)>) {
        let learner = &mut self.learner;
        let mut floor = guide.prices.floor(|var| learner.fixed(var));
        let mut surcharges = guide.prices.surcharges(|var| learner.fixed(var));
        for (says, multiple) in &guide.rows {
            let slack = says.least_slack(|var| learner.fixed(var)).max(0);
            floor += slack * multiple;
            if *multiple > LEAST_DUAL && says.terms.iter().any(|&(var, _)| learner.fixed(var).is_none()) {
                let more = learner
                    .define(&Inequality { terms: says.terms.clone(), at_least: says.at_least + slack + 1 });
                surcharges.push((more.is(true), *multiple));
            }
        }
        (floor, surcharges)
    }
}
