//! Shares the threads and the memory among the parts that a glance did not settle.
//!
//! Effort is counted in ticks and never in seconds, so one thread does the same on every run.

use std::time::Duration;

use rayon::prelude::*;
use tarstuff_search::{Budget, Limit, Reservation};

use super::glance::glance;
use super::improver::Improver;
use super::lemma::Notebook;
use super::part::Part;
use super::prover::Prover;
use super::relaxation::Guide;
use super::row::Row;
use super::standing::Standing;

/// What a part's workers hold for each of its facts before they have learnt anything.
const BYTES_PER_FACT: u64 = 1500;
const WIND_UP_NANOS_PER_BYTE: u64 = 4;

/// What all parts of one puzzle share.
pub(super) struct Team<'a> {
    pub(super) book: &'a Notebook,
    pub(super) threads: usize,
    pub(super) budget: &'a Budget,
}

/// Those who work on one part.
struct Crew<'a> {
    part: &'a Part,
    standing: &'a Standing,
    prover: Prover<'a>,
    improvers: Vec<Improver<'a>>,
    /// What the improvers work on while a part that must be cleared has no play at all.
    rough: Option<&'a (Part, Standing)>,
    /// The ticks of the prover's last round, and how many of them the improvers get.
    ticks: u64,
    share: f32,
}

impl Team<'_> {
    /// Works until every part is closed, one is impossible, the budget is spent, or `report` has heard
    /// enough. Returns the dead ends met.
    pub(super) fn close(
        &self,
        parts: &[Part],
        standings: &[Standing],
        report: &mut (dyn FnMut() -> bool + Send),
    ) -> u64 {
        let mut open = Vec::new();
        for (part, standing) in
            parts.iter().zip(standings).filter(|(_, standing)| !standing.record().is_optimal())
        {
            let landmarks = glance(part, standing, self.book, self.budget);
            if standing.is_impossible() {
                return 0;
            }
            open.extend((!standing.is_closed()).then_some((part, standing, landmarks)));
        }
        if report() || open.is_empty() || self.budget.exceeded().is_some() {
            return 0;
        }
        // Without threads of its own, it borrows those of the process.
        match rayon::ThreadPoolBuilder::new().num_threads(self.threads.max(1)).build() {
            Ok(pool) => pool.install(|| self.work(open, report)),
            Err(_) => self.work(open, report),
        }
    }

    fn work(
        &self,
        open: Vec<(&Part, &Standing, Vec<Row>)>,
        report: &mut (dyn FnMut() -> bool + Send),
    ) -> u64 {
        let facts: u64 = open.iter().map(|(part, ..)| part.circuit.len() as u64).sum();
        let mut memory = Reservation::empty(self.budget);
        if hold(&mut memory, BYTES_PER_FACT * facts / 2, BYTES_PER_FACT * facts / 2, self.budget).is_err() {
            return 0;
        }
        let rough = |&(part, standing, _): &(&Part, &Standing, _)| {
            let rough = standing.record().best.is_none().then(|| part.roughly())??;
            let standing = Standing::new(&rough);
            standing.record().guide = Guide::plain(&rough).into();
            Some((rough, standing))
        };
        let roughs: Vec<_> = open.iter().map(rough).collect();
        let crew = |((part, standing, landmarks), rough): (_, _)| {
            let prover = Prover::new(part, standing, self.book, landmarks);
            Crew {
                part,
                standing,
                prover,
                improvers: Vec::new(),
                rough: Option::as_ref(rough),
                ticks: 0,
                share: 1.0,
            }
        };
        let mut crews: Vec<Crew> = open.into_par_iter().zip(&roughs).map(crew).collect();
        let mut dead_ends = 0;
        while !crews.is_empty() && self.budget.exceeded().is_none() {
            let spare_bytes = self.budget.spare_bytes() / crews.len() as u64;
            crews.par_iter_mut().for_each(|crew| crew.round(self.budget, spare_bytes));
            dead_ends += crews.iter_mut().map(|crew| std::mem::take(&mut crew.prover.dead_ends)).sum::<u64>();
            if crews.iter().any(|crew| crew.standing.is_impossible()) || report() {
                break;
            }
            crews.retain(|crew| !crew.standing.is_closed());
            // Lemmas are held twice in the end, when they are written out.
            _ = hold(&mut memory, 2 * self.book.bytes(), crews.iter().map(Crew::bytes).sum(), self.budget);
        }
        dead_ends
    }
}

/// Accounts for what is held, and for the time that it takes to write the lemmas out and free them.
/// A refusal also shows in the budget.
pub(super) fn hold(
    memory: &mut Reservation,
    lemma_bytes: u64,
    other_bytes: u64,
    budget: &Budget,
) -> Result<(), Limit> {
    budget.keep_back(Duration::from_nanos(WIND_UP_NANOS_PER_BYTE * lemma_bytes));
    budget.exceeded().map_or(Ok(()), Err)?;
    // The next round needs room too.
    memory.resize((lemma_bytes + other_bytes) * 9 / 8)
}

impl Crew<'_> {
    fn bytes(&self) -> u64 {
        self.prover.bytes() + self.improvers.iter().map(Improver::bytes).sum::<u64>()
    }

    fn round(&mut self, budget: &Budget, spare_bytes: u64) {
        let (part, standing) =
            self.rough.map_or((self.part, self.standing), |(part, standing)| (part, standing));
        if self.ticks > 0 && self.improvers.is_empty() {
            let seeds = 0..rayon::current_num_threads().div_ceil(3) as u64;
            self.improvers = seeds.map(|seed| Improver::new(part, standing, seed)).collect();
        }
        let (effort, to_beat) = ((self.ticks as f32 * self.share) as u64, standing.to_beat());
        let improve = || self.improvers.par_iter_mut().for_each(|improver| improver.work(effort, budget));
        ((), self.ticks) = rayon::join(improve, || self.prover.round(budget, spare_bytes));
        // Improving gets more of the effort while it pays.
        let share = if standing.to_beat() < to_beat { 1.5 * self.share } else { 0.8 * self.share };
        self.share = share.clamp(0.35, 2.0);
        if self.rough.is_some() {
            let best = standing.record().best.clone();
            best.and_then(|plan| plan.play(&part.circuit).plan(self.part))
                .into_iter()
                .for_each(|plan| self.standing.offer(plan));
            if self.standing.record().best.is_some() {
                (self.rough, self.improvers) = (None, Vec::new());
            }
        }
    }
}
