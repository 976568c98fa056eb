//! Shares the threads among the parts that the root heuristics did not settle.
//!
//! Effort is counted in ticks and never in seconds, so one thread does the same on every run.

use rayon::prelude::*;
use tarstuff_search::{Budget, Limit, Reservation};

use super::root::solve_root;
use crate::sets::bounds::{Gap, Guide};
use crate::sets::branch::Tree;
use crate::sets::log::{ProofLog, Row};
use crate::sets::memory::keep_time_for;
use crate::sets::parts::Part;
use crate::sets::primal::Improver;

/// About what a part's workers come to hold for each of its facts, and must free in the end.
const WIND_UP_BYTES_PER_FACT: u64 = 750;
const THREADS_PER_IMPROVER: usize = 3;
/// The improvers' ticks for each of the tree's grow while improving pays, and shrink while it does not.
const SHARE_GROWTH: f32 = 1.5;
const SHARE_SHRINKAGE: f32 = 0.8;
const LEAST_SHARE: f32 = 0.35;
const MOST_SHARE: f32 = 2.0;

/// A part, and how far it has come.
pub(super) struct Task {
    pub(super) part: Part,
    pub(super) gap: Gap,
}

impl Task {
    pub(super) fn new(part: Part) -> Self {
        Self { gap: Gap::new(&part), part }
    }

    /// An easier task to improve, if this one must clear everything and has no play at all.
    fn softened(&self) -> Option<Self> {
        if self.gap.incumbent_cost().is_some() {
            return None;
        }
        let softened = Self::new(self.part.softened()?);
        softened.gap.set_guide(Guide::plain(&softened.part));
        Some(softened)
    }
}

/// What all parts of one puzzle share.
pub(super) struct Team<'a> {
    pub(super) log: &'a ProofLog,
    pub(super) threads: usize,
    pub(super) budget: &'a Budget,
}

/// Called after each round. It returns whether to stop.
type Report<'a> = &'a mut (dyn FnMut() -> bool + Send);

impl Team<'_> {
    /// Works until every gap is closed, one part is impossible, the budget is spent, or `report` has heard
    /// enough. Returns the conflicts met.
    pub(super) fn close(&self, tasks: &[Task], report: Report) -> u64 {
        let mut open = Vec::new();
        let mut landmark_memory = Reservation::empty(self.budget);
        for task in tasks.iter().filter(|task| !task.gap.is_optimal()) {
            let landmarks = solve_root(&task.part, &task.gap, self.log, &mut landmark_memory, self.budget);
            if task.gap.is_impossible() {
                return 0;
            }
            if !task.gap.is_closed() {
                open.push((task, landmarks));
            }
        }
        if report() || open.is_empty() || self.budget.exceeded().is_some() {
            return 0;
        }
        // The trees pay for the landmarks that they keep.
        drop(landmark_memory);
        // Without threads of its own, it borrows those of the process.
        let conflicts = match rayon::ThreadPoolBuilder::new().num_threads(self.threads.max(1)).build() {
            Ok(pool) => pool.install(|| self.search(open, report)),
            Err(_) => self.search(open, report),
        };
        // A limit before the first round shows in the budget.
        conflicts.unwrap_or(0)
    }

    fn search(&self, open: Vec<(&Task, Vec<Row>)>, report: Report) -> Result<u64, Limit> {
        let facts: u64 = open.iter().map(|(task, _)| task.part.circuit.len() as u64).sum();
        keep_time_for(WIND_UP_BYTES_PER_FACT * facts, self.budget);
        self.budget.check()?;
        let softened: Vec<Option<Task>> = open.iter().map(|(task, _)| task.softened()).collect();
        let mut crews = (open.into_par_iter().zip(&softened))
            .map(|((task, landmarks), softened)| Crew::new(task, softened.as_ref(), landmarks, self))
            .collect::<Result<Vec<Crew>, Limit>>()?;

        let mut conflicts = 0;
        while !crews.is_empty() && self.budget.exceeded().is_none() {
            let spare_bytes = self.budget.spare_bytes() / crews.len() as u64;
            crews.par_iter_mut().for_each(|crew| crew.round(self.budget, spare_bytes));
            for crew in &mut crews {
                conflicts += std::mem::take(&mut crew.tree.conflicts);
            }
            if crews.iter().any(|crew| crew.task.gap.is_impossible()) || report() {
                break;
            }
            crews.retain(|crew| !crew.task.gap.is_closed());
        }
        Ok(conflicts)
    }
}

/// Those who work on one part.
struct Crew<'a> {
    task: &'a Task,
    /// What the improvers work on until the task has a play.
    softened: Option<&'a Task>,
    tree: Tree<'a>,
    improvers: Vec<Improver<'a>>,
    /// The ticks of the tree's last round, and how many the improvers get for each.
    tree_ticks: u64,
    share: f32,
}

impl<'a> Crew<'a> {
    fn new(
        task: &'a Task,
        softened: Option<&'a Task>,
        landmarks: Vec<Row>,
        team: &Team,
    ) -> Result<Self, Limit> {
        let tree = Tree::new(&task.part, &task.gap, team.log, landmarks, team.budget)?;
        Ok(Self { task, softened, tree, improvers: Vec::new(), tree_ticks: 0, share: 1.0 })
    }

    /// A limit that an improver meets shows in the budget, which ends the rounds.
    fn round(&mut self, budget: &Budget, spare_bytes: u64) {
        let improved = self.softened.unwrap_or(self.task);
        if self.tree_ticks > 0 && self.improvers.is_empty() {
            let seeds = 0..rayon::current_num_threads().div_ceil(THREADS_PER_IMPROVER) as u64;
            let hire = |seed| Improver::new(&improved.part, &improved.gap, seed, budget).ok();
            self.improvers = seeds.map_while(hire).collect();
        }
        let effort = (self.tree_ticks as f32 * self.share) as u64;
        let cutoff_before = improved.gap.cutoff();
        let improve = || self.improvers.par_iter_mut().try_for_each(|improver| improver.work(effort, budget));
        (_, self.tree_ticks) = rayon::join(improve, || self.tree.round(budget, spare_bytes));

        let has_paid = improved.gap.cutoff() < cutoff_before;
        let factor = if has_paid { SHARE_GROWTH } else { SHARE_SHRINKAGE };
        self.share = (factor * self.share).clamp(LEAST_SHARE, MOST_SHARE);
        if let Some(softened) = self.softened {
            self.take_over_from(softened);
        }
    }

    /// Turns the improvers to the task itself, once it has a play.
    fn take_over_from(&mut self, softened: &Task) {
        if let Some(plan) = softened.gap.incumbent().and_then(|plan| self.task.part.adopt(&plan)) {
            self.task.gap.offer(plan);
        }
        if self.task.gap.incumbent_cost().is_some() {
            self.softened = None;
            self.improvers.clear();
        }
    }
}
