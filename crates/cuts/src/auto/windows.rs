//! Improves a play by solving one window of it afresh, with all cuts outside kept as they are.

use tarstuff_proof::format::Cite;
use tarstuff_puzzle::Square;
use tarstuff_search::Budget;

use super::dig::{dig, needed};
use super::learn::{Learner, Mark, Verdict};
use super::lemma::Because;
use super::literal::Var;
use super::part::Part;
use super::play::{Plan, Play};
use super::row::{Inequality, Row};
use super::standing::Standing;
use super::sweep::sweep;
use super::tiling::Tiling;

pub(super) struct Improver<'a> {
    part: &'a Part,
    standing: &'a Standing,
    learner: Learner<'a>,
    start: Mark,
    cuts: Vec<(Var, Square)>,
    tiling: Tiling,
    /// As good as the best play, but free to drift away from it.
    current: Option<Plan>,
    /// The area of a window, which grows while windows are easy.
    area: f32,
    random: fastrand::Rng,
    other_ticks: u64,
}

impl<'a> Improver<'a> {
    pub(super) fn new(part: &'a Part, standing: &'a Standing, seed: u64) -> Self {
        let circuit = &part.circuit;
        let mut learner = Learner::new(part, None);
        Self {
            part,
            standing,
            start: learner.mark(),
            learner,
            cuts: circuit.vars().filter_map(|var| Some((var, circuit.square(var)?))).collect(),
            tiling: Tiling::new(circuit),
            current: None,
            area: 40.0,
            random: fastrand::Rng::with_seed(seed),
            other_ticks: 0,
        }
    }

    pub(super) fn ticks(&self) -> u64 {
        self.learner.ticks + self.other_ticks
    }

    pub(super) fn bytes(&self) -> u64 {
        self.learner.bytes()
    }

    pub(super) fn work(&mut self, budget: &Budget) {
        if self.current.as_ref().is_none_or(|plan| plan.cost > self.standing.to_beat()) {
            self.current = self.standing.record().best.clone();
        }
        let found = if self.current.is_none() || self.other_ticks * 3 < self.learner.ticks {
            self.rebuild()
        } else {
            self.window(budget)
        };
        if let Some(plan) =
            found.filter(|plan| self.current.as_ref().is_none_or(|current| plan.cost <= current.cost))
        {
            if plan.cost < self.standing.to_beat() {
                trace!("   improver {} area {}", plan.cost, self.area);
            }
            self.standing.offer(plan.clone());
            self.current = Some(plan);
        }
    }

    fn rebuild(&mut self) -> Option<Plan> {
        let (part, circuit) = (self.part, &self.part.circuit);
        let mut point = self.standing.record().point.clone();
        point.resize(circuit.len(), 0.0);
        let random = &mut self.random;
        self.other_ticks += 4 * circuit.len() as u64;
        if part.is_dig() {
            let (trust, noise) = (random.f32() * 12.0, random.u32(1..4));
            let cost: Vec<u32> =
                point.iter().map(|x| 4 + (trust * (1.0 - x).powi(3)) as u32 + random.u32(0..noise)).collect();
            let mut is_kept = vec![false; circuit.len()];
            if let Some(current) =
                self.current.as_ref().filter(|plan| !plan.choices.is_empty() && random.u32(0..4) > 0)
            {
                current.choices.iter().for_each(|&choice| is_kept[choice] = true);
                (0..random.u32(1..4))
                    .for_each(|_| is_kept[current.choices[random.usize(..current.choices.len())]] = false);
            }
            return dig(part, Play::of(circuit, |choice| is_kept[choice]), &cost, &mut self.other_ticks);
        }
        let mut tiling = self.tiling.clone();
        let noise = random.u32(1..300);
        let play = sweep(part, &mut tiling, |choice| (point[choice] * 1000.0) as u32 + random.u32(0..noise));
        self.other_ticks += tiling.ticks - self.tiling.ticks;
        play.plan(part)
    }

    fn window(&mut self, budget: &Budget) -> Option<Plan> {
        let (part, current) = (self.part, self.current.as_ref()?);
        let play = current.play(&part.circuit);
        let paid: Vec<Square> = part
            .cost
            .iter()
            .filter(|&&lit| play.holds(lit))
            .filter_map(|lit| part.circuit.place(lit.var()))
            .collect();
        let centre = self.random.choice(paid)?.offset(self.random.i32(-2..=2), self.random.i32(-2..=2));
        let stretch = (self.random.f32() * 1.6 - 0.8).exp();
        let (wide, high) = (self.area.sqrt() * stretch / 2.0, self.area.sqrt() / stretch / 2.0);
        let is_inside =
            |at: Square| ((at.x - centre.x).abs() as f32) < wide && ((at.y - centre.y).abs() as f32) < high;

        let learner = &mut self.learner;
        for &(cut, _) in self.cuts.iter().filter(|(_, at)| !is_inside(*at)) {
            learner.fix(cut.is(play.holds(cut.is(true))));
        }
        learner.settle();
        let cap = |cost: u32| Row {
            says: Inequality::at_most(i64::from(cost) - 1, &part.cost),
            because: Because::Given(Cite::BETTER),
        };
        // First wander to any play that is no worse, then look for better ones.
        for var in part.circuit.vars() {
            learner.phases[var] = play.holds(var.is(true)) ^ (self.random.u32(0..8) == 0);
        }
        let (mut found, mut to_beat) = (None, current.cost + 1);
        let is_easy = loop {
            learner.add(&cap(to_beat));
            match learner.solve(&[], 200_000, budget) {
                Verdict::Found(plan) => {
                    let plan = if part.is_dig() { needed(part, &plan.choices)? } else { plan };
                    to_beat = plan.cost;
                    found = Some(plan);
                }
                Verdict::Refuted(..) => break true,
                Verdict::Undecided => break false,
            }
        };
        learner.back_to(&self.start);
        self.area = (self.area * if is_easy { 1.04 } else { 0.93 }).clamp(16.0, 1e5);
        found
    }
}
