//! Runs the explorer on every thread of the current rayon pool, within a budget.

use std::sync::{Mutex, MutexGuard};

use tarstuff_search::{Budget, Cost, Reservation};

use super::archive::Archive;
use super::fields::MOST_FIELDS;
use super::plan::{Plan, Stuck};
use super::roads::Roads;
use super::worker::{Shared, Worker};
use crate::problem::{Found, Problem};
use crate::rules::Input;

/// The turns for which the first archive may get no further. Each later one has as many more.
const PATIENCE: u64 = 300_000;

/// When to stop, if the budget has not run out before.
#[derive(Clone, Copy)]
pub(crate) struct Until {
    /// A solution costs no more than this.
    pub(crate) cost: Cost,
    /// So many turns have been played in all.
    pub(crate) turns: u64,
    /// Without a solution, so many turns have got no further.
    pub(crate) staleness: u64,
}

impl Until {
    pub(crate) const SOLVED: Self = Self { cost: Cost::MAX, turns: u64::MAX, staleness: u64::MAX };
}

pub(crate) struct Team<'a> {
    roads: Roads<'a>,
    shared: Mutex<Shared>,
    /// Commands from a start, by its number, from which the archive begins.
    leads: Vec<(usize, Vec<Input>)>,
    seed: u64,
    /// The bytes of the archive.
    memory: Mutex<Option<Reservation>>,
}

impl<'a> Team<'a> {
    /// Teams with different seeds search differently.
    pub(crate) fn new(problem: &'a Problem, plan: &'a Plan, seed: u64) -> Self {
        let roads = Roads::new(problem, Some(plan).filter(|plan| !plan.is_empty() || plan.is_binding));
        let team =
            Self { roads, shared: Mutex::default(), leads: Vec::new(), seed, memory: Mutex::default() };
        for (root, state) in problem.roots.iter().enumerate() {
            if let Some(cost) = team.roads.cost(state) {
                team.offer(Found { root, inputs: Vec::new(), cost });
            }
        }
        team
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().expect("no thread panics with the lock held")
    }

    /// Commands to begin from, whether or not they are a solution.
    pub(crate) fn lead(&mut self, root: usize, inputs: Vec<Input>) {
        self.leads.push((root, inputs));
    }

    /// Returns whether it is better than the best. One that is as good replaces that too, to keep things moving.
    pub(crate) fn offer(&self, found: Found) -> bool {
        let mut shared = self.lock();
        let is_better = shared.best.as_ref().is_none_or(|best| found.beats(best));
        if shared.best.as_ref().is_none_or(|best| !best.beats(&found)) {
            shared.best = Some(found);
        }
        is_better
    }

    pub(crate) fn best(&self) -> Option<Found> {
        self.lock().best.clone()
    }

    pub(crate) fn turns(&self) -> u64 {
        self.lock().turns
    }

    pub(super) fn stuck(&self) -> Stuck {
        self.lock().stuck
    }

    /// The start and the commands that lead to the state that looks nearest to the goal.
    pub(crate) fn furthest(&self) -> Option<(usize, Vec<Input>)> {
        self.lock().furthest.clone().map(|(_, root, inputs)| (root, inputs))
    }

    /// `after_job` hears of each job that ends, with the cost of any better solution that it found.
    pub(crate) fn run(&self, until: Until, budget: &Budget, after_job: &(dyn Fn(Option<Cost>) + Sync)) {
        let threads = rayon::current_num_threads() as u64;
        let for_fields = (MOST_FIELDS * 4 * self.roads.layout.len()) as u64;
        let for_beam = budget.spare_bytes() / 4 / threads;
        let Ok(_fields) = budget.reserve(for_fields * threads) else { return };
        let round = self.turns();
        rayon::broadcast(|thread| {
            let seed = self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ round << 8 ^ thread.index() as u64;
            let mut worker = Worker::new(&self.roads, &self.shared, seed);
            if thread.index() == 0 && self.lock().archive.is_empty() {
                self.fill(&mut worker);
            }
            while !self.is_done(until) && budget.exceeded().is_none() {
                let better = worker.work(budget, for_beam).and_then(|found| {
                    let cost = found.cost;
                    self.offer(found).then_some(cost)
                });
                after_job(better);
                if thread.index() == 0 && (self.is_stuck() || !self.fits(budget, for_beam * threads)) {
                    self.restart(&mut worker);
                }
            }
        });
    }

    fn is_done(&self, until: Until) -> bool {
        let shared = self.lock();
        let is_enough = match &shared.best {
            Some(best) => best.cost <= until.cost,
            None => shared.turns - shared.last_record > until.staleness,
        };
        is_enough || shared.turns >= until.turns
    }

    /// Counts the archive against the budget. Returns whether that leaves so many bytes for the beams.
    fn fits(&self, budget: &Budget, for_beams: u64) -> bool {
        let bytes = self.lock().archive.bytes;
        let mut memory = self.memory.lock().expect("only one thread counts");
        let memory = memory.get_or_insert_with(|| Reservation::empty(budget));
        bytes + for_beams <= memory.bytes() + budget.spare_bytes() && memory.resize(bytes).is_ok()
    }

    /// An early mistake can fill an archive with states that are all lost, and that look better than any other.
    fn is_stuck(&self) -> bool {
        let shared = self.lock();
        let patience = PATIENCE * u64::from(shared.restarts + 1);
        shared.turns - shared.last_gain > patience.max((shared.last_gain - shared.begun) / 2)
    }

    fn restart(&self, worker: &mut Worker) {
        {
            let mut shared = self.lock();
            shared.archive = Archive::default();
            shared.restarts += 1;
            shared.begun = shared.turns;
            shared.last_gain = shared.turns;
        }
        self.fill(worker);
    }

    fn fill(&self, worker: &mut Worker) {
        for root in 0..self.roads.problem.roots.len() {
            worker.seed(root, &[]);
        }
        // A lead may itself be the mistake.
        if self.lock().restarts.is_multiple_of(2) {
            for (root, inputs) in &self.leads {
                worker.seed(*root, inputs);
            }
        }
    }
}
