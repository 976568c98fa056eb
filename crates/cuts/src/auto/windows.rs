//! Improves a play by solving one window of it afresh, with all cuts outside kept as they are.

use tarstuff_proof::format::Cite;
use tarstuff_puzzle::Square;
use tarstuff_search::Budget;

use super::dig::needed;
use super::learn::{Learner, Mark, Verdict};
use super::lemma::Because;
use super::literal::Var;
use super::opt;
use super::part::Part;
use super::play::Plan;
use super::row::{Inequality, Row};

pub(super) struct Windows<'a> {
    part: &'a Part,
    learner: Learner<'a>,
    start: Mark,
    cuts: Vec<(Var, Square)>,
    /// The squares in a window: more while windows are easy, fewer while they are hard.
    pub(super) area: f32,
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

    /// A play that is no worse, and differs at most in a window round something that the current one pays for.
    pub(super) fn improve(&mut self, current: &Plan, random: &mut fastrand::Rng, budget: &Budget) -> Option<Plan> {
        let (part, learner) = (self.part, &mut self.learner);
        learner.ticks += part.circuit.len() as u64;
        let play = current.play(&part.circuit);
        let paid = part.cost.iter().filter(|&&lit| play.holds(lit)).filter_map(|lit| part.circuit.place(lit.var()));
        let centre = random.choice(paid.collect::<Vec<_>>())?.offset(random.i32(-2..=2), random.i32(-2..=2));
        let stretch = (1.6 * random.f32() - 0.8).exp();
        let (wide, high) = (self.area.sqrt() * stretch / 2.0, self.area.sqrt() / stretch / 2.0);
        let is_inside = |at: Square| ((at.x - centre.x).abs() as f32) < wide && ((at.y - centre.y).abs() as f32) < high;
        for &(cut, _) in self.cuts.iter().filter(|(_, at)| !is_inside(*at)) {
            learner.fix(cut.is(play.holds(cut.is(true))));
        }
        learner.settle();

        // It first wanders to any play that is no worse, which gets it across plateaus.
        for var in part.circuit.vars() {
            learner.phases[var] = play.holds(var.is(true)) ^ (random.u32(0..8) == 0);
        }
        let (mut found, mut most) = (None, i64::from(current.cost));
        let is_easy = loop {
            learner.add(&Row { says: Inequality::at_most(most, &part.cost), because: Because::Given(Cite::BETTER) });
            match learner.solve(&[], opt("WIN", 200.0) as u64 * 1000, budget) {
                Verdict::Found(plan) => {
                    let plan = if part.is_dig() { needed(part, &plan.choices).unwrap_or(plan) } else { plan };
                    most = i64::from(plan.cost) - 1;
                    found = Some(plan);
                }
                Verdict::Refuted(..) => break true,
                Verdict::Undecided => break false,
            }
        };
        learner.back_to(&self.start);
        self.area = (self.area * if is_easy { 1.05 } else { 0.93 }).clamp(16.0, 1e5);
        found
    }
}
