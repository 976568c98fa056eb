//! Those who work on one part, and how they share its time: the tree on its bound, the improvers on its play.

use rayon::prelude::*;
use tarstuff_search::{Budget, Limit};

use super::task::Task;
use crate::sets::branch::Tree;
use crate::sets::log::{ProofLog, Row};
use crate::sets::primal::Improver;

const THREADS_PER_IMPROVER: usize = 3;
/// While the relaxation rises by more than this in a round, it is a poor guide, and the improvers get that many
/// ticks for each of the tree's.
const STEEP_RISE: f32 = 0.3;
const EARLY_SHARE: f32 = 0.25;
/// Later their share grows while improving pays, and shrinks while it does not.
const SHARE_GROWTH: f32 = 1.5;
const SHARE_SHRINKAGE: f32 = 0.85;
const LEAST_SHARE: f32 = 0.6;
const MOST_SHARE: f32 = 2.5;

pub(super) struct Crew<'a> {
    pub(super) task: &'a Task,
    /// What the improvers work on until the task has a play.
    softened: Option<&'a Task>,
    pub(super) tree: Tree<'a>,
    improvers: Vec<Improver<'a>>,
    /// The ticks of the tree's last round, and how many the improvers get for each.
    tree_ticks: u64,
    share: f32,
    is_rising: bool,
}

impl<'a> Crew<'a> {
    pub(super) fn new(
        task: &'a Task,
        softened: Option<&'a Task>,
        landmarks: Vec<Row>,
        log: &ProofLog,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let tree = Tree::new(&task.part, &task.gap, log, landmarks, task.learning().as_deref(), budget)?;
        Ok(Self { task, softened, tree, improvers: Vec::new(), tree_ticks: 0, share: 1.0, is_rising: true })
    }

    /// A limit that an improver meets shows in the budget, which ends the rounds.
    pub(super) fn round(&mut self, budget: &Budget, spare_bytes: u64) {
        let improved = self.softened.unwrap_or(self.task);
        if self.tree_ticks > 0 && self.improvers.is_empty() {
            self.hire_improvers(improved, budget);
        }
        let share = if self.is_rising { EARLY_SHARE } else { self.share };
        let effort = (self.tree_ticks as f32 * share) as u64;
        let cutoff_before = improved.gap.cutoff();
        let value_before = self.tree.value();
        let improve = || self.improvers.par_iter_mut().try_for_each(|improver| improver.work(effort, budget));
        (_, self.tree_ticks) = rayon::join(improve, || self.tree.round(budget, spare_bytes));

        if !self.is_rising {
            let has_paid = improved.gap.cutoff() < cutoff_before;
            let factor = if has_paid { SHARE_GROWTH } else { SHARE_SHRINKAGE };
            self.share = (factor * self.share).clamp(LEAST_SHARE, MOST_SHARE);
        }
        self.is_rising = self.tree.value() > value_before + STEEP_RISE;
        if let Some(softened) = self.softened {
            self.take_over_from(softened);
        }
    }

    /// The seeds go by the rounds so far, so that resumed work does not try the same again.
    fn hire_improvers(&mut self, improved: &'a Task, budget: &Budget) {
        let count = rayon::current_num_threads().div_ceil(THREADS_PER_IMPROVER) as u64;
        let seeds = (0..count).map(|at| (u64::from(self.tree.rounds) << 32) + at);
        let hire = |seed| Improver::new(&improved.part, &improved.gap, seed, budget).ok();
        self.improvers = seeds.map_while(hire).collect();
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
