//! Shares the threads among the parts that the root heuristics did not settle.
//!
//! Effort is counted in ticks and never in seconds, so one thread does the same on every run.

use std::sync::Arc;

use rayon::prelude::*;
use tarstuff_search::{Budget, Limit, Reservation};

use super::crew::Crew;
use super::root::solve_root;
use super::task::Task;
use crate::sets::log::{ProofLog, Row};
use crate::sets::memory::keep_time_for;

/// About what a part's workers come to hold for each of its facts, and must free in the end.
const WIND_UP_BYTES_PER_FACT: u64 = 750;

/// What all parts of one puzzle share.
pub(super) struct Team<'a> {
    pub(super) log: &'a ProofLog,
    pub(super) threads: usize,
    pub(super) budget: &'a Budget,
    /// Whether the open tasks are to have their learning written down in the end.
    pub(super) keeps_learning: bool,
}

/// Called after each round, with a way to have the open tasks' learning written down. It returns whether to stop.
type Report<'a> = &'a mut (dyn FnMut(&dyn Fn()) -> bool + Send);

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
        if report(&|| ()) || open.is_empty() || self.budget.exceeded().is_some() {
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
            .map(|((task, landmarks), softened)| {
                Crew::new(task, softened.as_ref(), landmarks, self.log, self.budget)
            })
            .collect::<Result<Vec<Crew>, Limit>>()?;

        let mut conflicts = 0;
        while !crews.is_empty() && self.budget.exceeded().is_none() {
            let spare_bytes = self.budget.spare_bytes() / crews.len() as u64;
            crews.par_iter_mut().for_each(|crew| crew.round(self.budget, spare_bytes));
            for crew in &mut crews {
                conflicts += std::mem::take(&mut crew.tree.conflicts);
            }
            if crews.iter().any(|crew| crew.task.gap.is_impossible()) {
                break;
            }
            crews.retain(|crew| !crew.task.gap.is_closed());
            if report(&|| write_down_learning(&crews)) {
                break;
            }
        }
        if self.keeps_learning {
            write_down_learning(&crews);
        }
        Ok(conflicts)
    }
}

fn write_down_learning(crews: &[Crew]) {
    for crew in crews.iter().filter(|crew| !crew.task.gap.is_closed()) {
        crew.task.set_learning(crew.tree.learning().map(Arc::new));
    }
}
