//! Looks for better plays, by building them afresh with some noise, by large neighbourhood search and by annealing.

use tarstuff_search::{Budget, Limit, Reservation};

use super::anneal::{self, Annealer};
use super::dig::dig;
use super::lns::NeighbourhoodSearch;
use super::sweep::sweep;
use crate::sets::bounds::{Gap, Matching};
use crate::sets::cdcl::Cdcl;
use crate::sets::circuit::{Playout, Var};
use crate::sets::memory::hold;
use crate::sets::parts::{Part, Plan};

/// For its matchings, its playouts and its copy of the fractional play.
const BYTES_PER_FACT: u64 = 64;
/// Neighbourhood search gets this many ticks for each that goes into building.
const SEARCH_TICKS_PER_BUILDING_TICK: u64 = 2;
/// Those two settle most small rooms, so annealing joins only once they have had so many ticks for each fact.
const HEAD_START_PER_FACT: u64 = 200;
/// From then on, the side that last beat the incumbent gets this many ticks for each of the other's.
const WINNER_TICKS_PER_TICK: i64 = 2;
/// How much worse than the incumbent the annealed play may become.
const MOST_DRIFT: u32 = 8;
/// What a stab costs in a dig, and the most that is added where the fractional play does without it.
const STAB_COST: u32 = 4;
const MOST_PENALTY: f32 = 12.0;
/// One dig in this many starts from nothing. The others drop up to so many choices of the current play.
const FRESH_DIG_ONE_IN: u32 = 4;
const MOST_DROPPED: usize = 3;
/// In a sweep, the appeal of a choice that the fractional play makes in full, and the end of the noise's range.
const FULL_APPEAL: f32 = 1000.0;
const MOST_NOISE: u32 = 300;
const BUILDING_TICKS_PER_FACT: u64 = 4;

pub(crate) struct Improver<'a> {
    part: &'a Part,
    gap: &'a Gap,
    lns: NeighbourhoodSearch<'a>,
    /// Only an open-ended part has one.
    annealer: Option<Annealer<'a>>,
    matching: Matching,
    /// As good as the incumbent, but free to drift away from it.
    current: Option<Plan>,
    /// The same for annealing, where it may also be a little worse.
    annealed: Option<Plan>,
    /// Annealing has its turn while this is positive.
    annealing_credit: i64,
    is_annealing_ahead: bool,
    random: fastrand::Rng,
    building_ticks: u64,
    allowed_ticks: u64,
    memory: Reservation,
}

impl<'a> Improver<'a> {
    pub(crate) fn new(part: &'a Part, gap: &'a Gap, seed: u64, budget: &Budget) -> Result<Self, Limit> {
        let memory = budget.reserve(Cdcl::bytes_to_build(&part.circuit) + own_bytes(part))?;
        let mut improver = Self {
            part,
            gap,
            lns: NeighbourhoodSearch::new(part),
            annealer: part.is_open_ended().then(|| Annealer::new(part)),
            matching: Matching::new(&part.circuit),
            current: None,
            annealed: None,
            annealing_credit: -((HEAD_START_PER_FACT * part.circuit.len() as u64) as i64),
            is_annealing_ahead: false,
            random: fastrand::Rng::with_seed(seed),
            building_ticks: 0,
            allowed_ticks: 0,
            memory,
        };
        improver.pay()?;
        Ok(improver)
    }

    fn pay(&mut self) -> Result<(), Limit> {
        hold(&mut self.memory, self.lns.bytes() + own_bytes(self.part))
    }

    /// Works for about so many ticks. What it overspends comes off the next call.
    pub(crate) fn work(&mut self, effort: u64, budget: &Budget) -> Result<(), Limit> {
        self.allowed_ticks += effort;
        while self.ticks() < self.allowed_ticks && !self.gap.is_closed() {
            budget.check()?;
            if self.current.as_ref().is_none_or(|plan| plan.cost > self.gap.cutoff()) {
                self.current = self.gap.incumbent();
            }
            let is_annealing = self.annealing_credit > 0 && self.annealer.is_some() && self.current.is_some();
            let ticks_before = self.ticks();
            let plan = if is_annealing { self.anneal(budget) } else { self.attempt(budget) };
            self.charge(is_annealing, self.ticks() - ticks_before);
            if let Some(plan) = plan {
                self.keep_unless_worse(plan, is_annealing);
            }
            self.pay()?;
        }
        Ok(())
    }

    fn keep_unless_worse(&mut self, plan: Plan, is_annealed: bool) {
        if self.current.as_ref().is_some_and(|current| plan.cost > current.cost) {
            return;
        }
        if plan.cost < self.gap.cutoff() {
            self.is_annealing_ahead = is_annealed;
            self.annealed = None;
        }
        self.gap.offer(plan.clone());
        self.current = Some(plan);
    }

    fn charge(&mut self, is_annealing: bool, ticks: u64) {
        let price = if is_annealing == self.is_annealing_ahead { 1 } else { WINNER_TICKS_PER_TICK };
        let charge = price * ticks as i64;
        self.annealing_credit += if is_annealing { -charge } else { charge };
    }

    fn ticks(&self) -> u64 {
        self.building_ticks + self.lns.ticks() + self.annealer.as_ref().map_or(0, Annealer::ticks)
    }

    fn anneal(&mut self, budget: &Budget) -> Option<Plan> {
        self.annealed.take_if(|plan| plan.cost > self.gap.cutoff() + MOST_DRIFT);
        let from = self.annealed.as_ref().or(self.current.as_ref())?;
        let plan = self.annealer.as_mut()?.wander(from, &self.gap.guide(), &mut self.random, budget)?;
        self.annealed = Some(plan.clone());
        Some(plan)
    }

    /// Searches a window or builds a play, whichever is behind in its ticks.
    fn attempt(&mut self, budget: &Budget) -> Option<Plan> {
        let guide = self.gap.guide();
        let is_turn_of_lns = self.lns.ticks() < SEARCH_TICKS_PER_BUILDING_TICK * self.building_ticks;
        if let Some(current) = &self.current
            && is_turn_of_lns
            && !guide.point.is_empty()
        {
            return self.lns.improve(current, &guide, &mut self.random, budget);
        }
        let mut point = guide.point.clone();
        point.resize(self.part.circuit.len(), 0.0);
        self.building_ticks += BUILDING_TICKS_PER_FACT * point.len() as u64;
        if self.part.is_dig() { self.dig(&point, budget) } else { self.sweep(&point) }
    }

    /// Digs again, along the fractional play as far as it happens to trust that.
    fn dig(&mut self, point: &[f32], budget: &Budget) -> Option<Plan> {
        let circuit = &self.part.circuit;
        let trust = MOST_PENALTY * self.random.f32();
        let noise = self.random.u32(1..4);
        let noisy_cost = |var: Var| {
            let penalty = (trust * (1.0 - point[var.index()]).powi(3)) as u32;
            let per_stab = STAB_COST + penalty + self.random.u32(0..noise);
            (per_stab * circuit.stab_count(var)).max(1)
        };
        let cost: Vec<u32> = circuit.vars().map(noisy_cost).collect();
        let is_kept = self.choices_to_keep();
        let start = Playout::of(circuit, |choice| is_kept[choice]);
        dig(self.part, start, &cost, &mut self.building_ticks, budget)
    }

    /// Mostly the current play less a few cuts, and now and then nothing.
    fn choices_to_keep(&mut self) -> Vec<bool> {
        let circuit = &self.part.circuit;
        let Some(current) = &self.current else { return circuit.flags([]) };
        if self.random.u32(0..FRESH_DIG_ONE_IN) == 0 {
            return circuit.flags([]);
        }
        let mut is_kept = circuit.flags(current.choices.iter().copied());
        let count = self.random.usize(1..=MOST_DROPPED);
        for &dropped in self.random.choose_multiple(current.choices.iter(), count) {
            is_kept[dropped] = false;
        }
        is_kept
    }

    fn sweep(&mut self, point: &[f32]) -> Option<Plan> {
        let mut matching = self.matching.clone();
        let noise = self.random.u32(1..MOST_NOISE);
        let appeal = |var: Var| (FULL_APPEAL * point[var.index()]) as u32 + self.random.u32(0..noise);
        let playout = sweep(self.part, &mut matching, appeal);
        self.building_ticks += matching.ticks - self.matching.ticks;
        self.part.plan(&playout)
    }
}

fn own_bytes(part: &Part) -> u64 {
    let annealing = if part.is_open_ended() { anneal::BYTES_PER_FACT } else { 0 };
    part.circuit.bytes_at(BYTES_PER_FACT + annealing, 0)
}
