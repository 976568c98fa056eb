//! Raises the bound of a part.

use tarstuff_search::Budget;

use super::barriers::Network;
use super::circuit::Logic;
use super::dig::needed;
use super::landmarks::landmark;
use super::learn::{Learner, Verdict};
use super::lemma::{Because, Notebook};
use super::literal::{Lit, Var};
use super::local;
use super::part::Part;
use super::relaxation::{Relaxation, SCALE};
use super::row::{Inequality, Row};
use super::standing::Standing;

#[derive(Clone)]
pub(super) struct Prover<'a> {
    part: &'a Part,
    standing: &'a Standing,
    outer: Notebook,
    /// That the cost is under `to_beat`.
    supposition: Because,
    to_beat: u32,
    cap: Option<usize>,
    allowance: Option<usize>,
    learner: Learner<'a>,
    relaxation: Option<Relaxation<'a>>,
    landmarks: Vec<Row>,
    random: fastrand::Rng,
    lp_ticks: u64,
    flow_ticks: u64,
    rounds: u32,
    value: f32,
}

impl<'a> Prover<'a> {
    pub(super) fn new(part: &'a Part, standing: &'a Standing, book: &Notebook, landmarks: Vec<Row>) -> Self {
        let (inner, supposition) = book.suppose();
        Self {
            part,
            standing,
            outer: book.clone(),
            supposition,
            to_beat: u32::MAX,
            cap: None,
            allowance: None,
            learner: Learner::new(part, Some(inner)),
            relaxation: None,
            landmarks,
            random: fastrand::Rng::with_seed(0),
            lp_ticks: 0,
            flow_ticks: 0,
            rounds: 0,
            value: 0.0,
        }
    }

    pub(super) fn ticks(&self) -> u64 {
        self.learner.ticks + self.lp_ticks + self.flow_ticks
    }

    pub(super) fn bytes(&self) -> u64 {
        self.learner.bytes() + self.relaxation.as_ref().map_or(0, Relaxation::bytes)
    }

    pub(super) fn work(&mut self, budget: &Budget) {
        self.rounds += 1;
        if self.rounds == 1 {
            return self.search(30 * self.part.circuit.len() as u64, budget);
        }
        let before = self.ticks();
        self.tighten(self.standing.to_beat());
        let old = self.value;
        self.relax(budget);
        if self.standing.is_closed() {
            return;
        }
        let added = self.separate();
        let spent = self.ticks() - before;
        self.allow();
        let open = self.part.circuit.choices().filter(|&var| self.learner.fixed(var).is_none()).count();
        let mut cores = 0;
        if added == 0 || self.value < old + 0.05 {
            if opt("CORES", 1.0) > 0.0 {
                cores = self.cores(spent, budget);
            }
        }
        self.search((spent as f32 * opt("SEARCH", 0.3)) as u64, budget);
        trace!(
            "round {} lp {:.2} [{} {}] lines {} +{added} cores {cores} open {open} ticks lp {}M flow {}M cdcl {}M confl {}",
            self.rounds,
            self.value,
            self.standing.bound(),
            self.standing.to_beat(),
            self.relaxation.as_ref().unwrap().lines.len(),
            self.lp_ticks / 1000000,
            self.flow_ticks / 1000000,
            self.learner.ticks / 1000000,
            self.learner.conflicts
        );
    }

    fn tighten(&mut self, to_beat: u32) {
        if to_beat < self.to_beat {
            self.to_beat = to_beat;
            let says = Inequality::at_most(i64::from(to_beat) - 1, &self.part.cost);
            let handle = self.learner.add(&Row { says, because: self.supposition.clone() });
            self.cap.replace(handle).into_iter().for_each(|old| self.learner.retire(old));
            self.learner.settle();
        }
    }

    fn conclude(&self, bound: u32, contradiction: impl FnOnce() -> Because) {
        self.standing.raise(bound.min(self.to_beat), |bound| {
            let supposed = Inequality::at_most(i64::from(bound) - 1, &self.part.cost);
            self.outer.conclude(self.learner.numbers(), &supposed, contradiction())
        });
    }

    fn offer(&mut self, plan: super::play::Plan) {
        let plan = if self.part.is_dig() { needed(self.part, &plan.choices).unwrap_or(plan) } else { plan };
        trace!("   prover found {}", plan.cost);
        self.standing.offer(plan);
    }

    fn search(&mut self, effort: u64, budget: &Budget) {
        let stop = self.learner.ticks + effort;
        while self.learner.ticks < stop && !self.standing.is_closed() && budget.exceeded().is_none() {
            self.tighten(self.standing.to_beat());
            match self.learner.solve(&[], stop.saturating_sub(self.learner.ticks), budget) {
                Verdict::Found(plan) => self.offer(plan),
                Verdict::Refuted(_, because) => return self.conclude(u32::MAX, || because),
                Verdict::Undecided => {}
            }
        }
    }

    fn relax(&mut self, budget: &Budget) {
        let relaxation = self.relaxation.get_or_insert_with(|| {
            let mut relaxation = Relaxation::new(self.part, local::rows(self.part, &self.outer));
            self.landmarks.drain(..).for_each(|row| _ = relaxation.add(row, 1.0));
            relaxation
        });
        let (target, mut looks, mut spent) = (self.to_beat as f32 - 1.0, 0, 0);
        let most = opt("LOOKS", 12.0) as u32;
        let mut last = None;
        relaxation.solve(&self.learner, |quality, work| {
            (looks, spent, self.value) = (looks + 1, work, quality.bound);
            last = Some(quality);
            quality.bound > target + 0.02
                || looks >= most
                || quality.cost < quality.bound + 0.02 && quality.breach < 0.01
                || budget.exceeded().is_some()
        });
        trace!("   looks {looks} {last:?}");
        self.lp_ticks += spent;
        relaxation.prune();
        self.standing.record().point.clone_from(&relaxation.point);
        let mut prices = relaxation.prices(self.learner.numbers().len());
        let bound = prices.bound(|var| self.learner.fixed(var));
        prices.multiples.push((SCALE, self.supposition.clone()));
        self.conclude(bound, || {
            self.learner.book().sum(self.learner.numbers(), prices.multiples, 0, &Inequality::absurd())
        });
    }

    fn separate(&mut self) -> usize {
        let (part, circuit) = (self.part, &self.part.circuit);
        let relaxation = self.relaxation.as_mut().unwrap();
        let is_possible = |var| self.learner.fixed(var) != Some(false);
        let creep = if part.is_dig() { opt("CREEP", 0.002) } else { 0.0 };
        let mut network = Network::new(circuit, &relaxation.point, is_possible, creep, &mut self.random);
        let mut barriers = Vec::new();
        if part.is_dig() {
            for &var in &part.required {
                let mut leaves = vec![var];
                while let Some(leaf) = leaves.pop() {
                    if circuit.logic[leaf] == Logic::Any {
                        barriers.extend(network.barriers(leaf, 0.98, opt("NEST", 8.0) as usize));
                    } else {
                        let inputs = circuit.inputs(leaf);
                        if inputs.len() > 2 {
                            leaves.push(inputs[self.random.usize(..inputs.len())])
                        } else {
                            leaves.extend(inputs);
                        }
                    }
                }
            }
        } else {
            let mut corners: Vec<Var> = circuit
                .vars()
                .filter(|&var| circuit.corner(var).is_some() && relaxation.point[var] > 0.1)
                .collect();
            corners.sort_by_key(|&var| (-(relaxation.point[var] * 20.0).round() as i32, network.depths[var]));
            let mut is_done = vec![false; circuit.len()];
            for corner in corners {
                if !is_done[corner] {
                    let found = network.barriers(corner, relaxation.point[corner] - 0.05, 1);
                    found.iter().flat_map(|barrier| &barrier.among).for_each(|&var| is_done[var] = true);
                    barriers.extend(found);
                }
                network.trust(corner);
                if let tarstuff_proof::format::Fact::Took(..) = circuit.facts[corner] {}
            }
        }
        self.flow_ticks += network.ticks;
        for barrier in &barriers {
            relaxation
                .add(landmark(circuit, &barrier.among, &barrier.helpers, barrier.fact, &self.outer), 0.0);
        }
        barriers.len()
    }

    /// Gives each priced row a slack variable, and returns all that costs extra, with the floor and the multiples.
    fn surcharges(&mut self) -> (Vec<(Lit, i64)>, i64, Vec<(i64, Because)>) {
        let relaxation = self.relaxation.as_mut().unwrap();
        let is_priced = |line: &super::relaxation::Line| line.converse.is_none() && line.dual > 0.02;
        for line in relaxation.lines.iter_mut().filter(|line| is_priced(line) && line.slack.is_none()) {
            let says = &line.row.says;
            let slack =
                self.learner.define(&Inequality { terms: says.terms.clone(), at_least: says.at_least + 1 });
            let scale = (says.at_least + 1 - says.lowest()).max(1);
            let says =
                Inequality { terms: [&says.terms[..], &[(slack, -1)]].concat(), at_least: says.at_least };
            let needs = Because::Defined { number: self.learner.numbers()[slack.index()], needs: true };
            let because = self.learner.book().sum(
                self.learner.numbers(),
                vec![(1, needs), (scale - 1, line.row.because.clone())],
                scale,
                &says,
            );
            line.slack = Some((slack, Row { says, because }));
        }
        self.learner.settle();
        let mut prices = super::price::Prices::new(&self.part.cost, self.learner.numbers().len(), SCALE);
        for line in &relaxation.lines {
            let multiple = line.multiple();
            let row = line.slack.as_ref().map_or(&line.row, |(_, row)| row);
            let because = line.converse.as_ref().filter(|_| multiple < 0).unwrap_or(&row.because);
            prices.subtract_both_ways(multiple, &row.says, because);
        }
        let fixed = |var| self.learner.fixed(var);
        (prices.surcharges(fixed), prices.floor(fixed), prices.multiples)
    }

    fn allow(&mut self) {
        let (mut surcharges, floor, mut multiples) = self.surcharges();
        let spare = (i64::from(self.to_beat) - 1) * SCALE - floor;
        surcharges.retain(|&(_, weight)| weight > SCALE / 64);
        let says = Inequality::over(surcharges.into_iter().map(|(lit, weight)| (lit, -weight)), -spare);
        multiples = multiples.into_iter().chain([(SCALE, self.supposition.clone())]).collect();
        let because = self.learner.book().sum(self.learner.numbers(), multiples, 1, &says);
        let handle = self.learner.add(&Row { says, because });
        self.allowance.replace(handle).into_iter().for_each(|old| self.learner.retire(old));
        self.learner.settle();
    }

    fn cores(&mut self, effort: u64, budget: &Budget) -> usize {
        let (mut softs, _, _) = self.surcharges();
        let stop = self.learner.ticks + effort;
        let point = &self.relaxation.as_ref().unwrap().point;
        softs.retain(|&(lit, weight)| {
            weight > SCALE / 50
                && point
                    .get(lit.var().index())
                    .is_none_or(|&x| (if lit.is_positive() { x } else { 1.0 - x }) < 0.2)
        });
        let mut threshold = SCALE / 2;
        let mut found: Vec<(Vec<Lit>, Because)> = Vec::new();
        let mut sizes = Vec::new();
        while self.learner.ticks < stop && threshold > SCALE / 100 && budget.exceeded().is_none() {
            let assumptions: Vec<Lit> = softs
                .iter()
                .filter(|&&(lit, weight)| weight >= threshold && self.learner.fixed(lit.var()).is_none())
                .map(|&(lit, _)| !lit)
                .collect();
            match self.learner.solve(&assumptions, effort / 8, budget) {
                Verdict::Found(plan) => {
                    self.offer(plan);
                    self.tighten(self.standing.to_beat());
                    threshold /= 2;
                }
                Verdict::Undecided => threshold /= 2,
                Verdict::Refuted(core, because) if core.is_empty() => {
                    self.conclude(u32::MAX, || because);
                    break;
                }
                Verdict::Refuted(mut core, because) => {
                    core.sort_unstable();
                    let least = softs
                        .iter()
                        .filter(|(lit, _)| core.binary_search(lit).is_ok())
                        .map(|soft| soft.1)
                        .min()
                        .unwrap();
                    softs
                        .iter_mut()
                        .filter(|(lit, _)| core.binary_search(lit).is_ok())
                        .for_each(|soft| soft.1 -= least);
                    sizes.push(core.len());
                    found.push((core, because));
                }
            }
        }
        trace!("   cores {sizes:?} thr {threshold}");
        let relaxation = self.relaxation.as_mut().unwrap();
        let mut in_core = vec![false; self.learner.numbers().len()];
        found.iter().flat_map(|(core, _)| core).for_each(|lit| in_core[lit.var()] = true);
        for line in &mut relaxation.lines {
            if let Some((_, row)) = line.slack.take_if(|(slack, _)| in_core[*slack]) {
                line.row = row;
            }
        }
        let count = found.len();
        for (core, because) in found {
            let row = Row { says: Inequality::at_least(1, &core), because };
            self.learner.add(&row);
            relaxation.add(row, 0.0);
        }
        self.learner.settle();
        count
    }
}

pub(super) fn opt(name: &str, default: f32) -> f32 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}
