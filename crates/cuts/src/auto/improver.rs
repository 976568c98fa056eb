//! Looks for better plays, by building them afresh with some noise and by solving windows of the best.

use tarstuff_search::Budget;

use super::dig::dig;
use super::literal::Var;
use super::part::Part;
use super::play::{Plan, Play};
use super::standing::Standing;
use super::sweep::sweep;
use super::tiling::Tiling;
use super::windows::Windows;

pub(super) struct Improver<'a> {
    part: &'a Part,
    standing: &'a Standing,
    windows: Windows<'a>,
    tiling: Tiling,
    /// As good as the best play, but free to drift away from it.
    current: Option<Plan>,
    random: fastrand::Rng,
    building_ticks: u64,
    allowed_ticks: u64,
}

impl<'a> Improver<'a> {
    pub(super) fn new(part: &'a Part, standing: &'a Standing, seed: u64) -> Self {
        Self {
            part,
            standing,
            windows: Windows::new(part),
            tiling: Tiling::new(&part.circuit),
            current: None,
            random: fastrand::Rng::with_seed(seed),
            building_ticks: 0,
            allowed_ticks: 0,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.windows.bytes()
    }

    pub(super) fn work(&mut self, effort: u64, budget: &Budget) {
        self.allowed_ticks += effort;
        while self.building_ticks + self.windows.ticks() < self.allowed_ticks
            && !self.standing.is_closed()
            && budget.exceeded().is_none()
        {
            if self.current.as_ref().is_none_or(|plan| plan.cost > self.standing.to_beat()) {
                self.current = self.standing.record().best.clone();
            }
            let guide = self.standing.record().guide.clone();
            let found = match &self.current {
                Some(current)
                    if !guide.point.is_empty() && self.windows.ticks() < 2 * self.building_ticks =>
                {
                    self.windows.improve(current, &guide, &mut self.random, budget)
                }
                _ if self.part.is_dig() => self.dig(budget),
                _ => self.sweep(),
            };
            if let Some(plan) =
                found.filter(|plan| self.current.as_ref().is_none_or(|current| plan.cost <= current.cost))
            {
                self.standing.offer(plan.clone());
                self.current = Some(plan);
            }
        }
    }

    /// How much of each fact the latest fractional play has.
    fn point(&self) -> Vec<f32> {
        let mut point = self.standing.record().guide.point.clone();
        point.resize(self.part.circuit.len(), 0.0);
        point
    }

    /// Digs again, mostly from what is left of the current play once a few cuts and all that needs them are gone.
    fn dig(&mut self, budget: &Budget) -> Option<Plan> {
        let (circuit, point, random) = (&self.part.circuit, self.point(), &mut self.random);
        let (trust, noise) = (12.0 * random.f32(), random.u32(1..4));
        let cost = |var: Var| {
            let each = 4 + (trust * (1.0 - point[var]).powi(3)) as u32 + random.u32(0..noise);
            (each * circuit.stabs(var).count() as u32).max(1)
        };
        let cost: Vec<u32> = circuit.vars().map(cost).collect();
        let mut is_kept = vec![false; circuit.len()];
        if let Some(current) = self.current.as_ref().filter(|_| random.u32(0..4) > 0) {
            current.choices.iter().for_each(|&choice| is_kept[choice] = true);
            let dropped = random.usize(1..4);
            random
                .choose_multiple(current.choices.iter(), dropped)
                .into_iter()
                .for_each(|&choice| is_kept[choice] = false);
        }
        self.building_ticks += 4 * circuit.len() as u64;
        dig(self.part, Play::of(circuit, |choice| is_kept[choice]), &cost, &mut self.building_ticks, budget)
    }

    fn sweep(&mut self) -> Option<Plan> {
        let (mut tiling, point, random) = (self.tiling.clone(), self.point(), &mut self.random);
        let noise = random.u32(1..300);
        let play = sweep(self.part, &mut tiling, |var| (1000.0 * point[var]) as u32 + random.u32(0..noise));
        self.building_ticks += 4 * point.len() as u64 + tiling.ticks - self.tiling.ticks;
        play.plan(self.part)
    }
}
