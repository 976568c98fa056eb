//! Keeps each part's incumbent, the proof of its bound and its learning, so that later work can go on from them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tarstuff_proof::format::Step;

use super::task::Task;
use crate::sets::bounds::Bounds;
use crate::sets::branch::Learning;
use crate::sets::circuit::Playout;
use crate::sets::log::{ProofLog, transcribe};
use crate::sets::parts::Part;

const LEAST_PAUSE: Duration = Duration::from_secs(1);
const PAUSE_WITHOUT_NEWS: Duration = Duration::from_secs(60);
/// Keeping takes at most one part in this many of the time.
const PAUSE_PER_COST: u32 = 20;

/// How far one part has come.
#[derive(Clone, Debug)]
pub struct KeptPart {
    /// The number of its first fact and how many it has, by which it is known again.
    pub facts: (u32, u32),
    /// The facts that its best play chooses, in rising order.
    pub choices: Vec<u32>,
    /// No play of it costs less.
    pub bound: u32,
    /// The last of these says so.
    pub steps: Vec<Step>,
    /// What the search has learnt, if the part is still open.
    pub learning: Option<Arc<Learning>>,
}

/// Earlier work to go on from, and where to put this work now and then.
#[derive(Default)]
pub struct Keeper<'a> {
    earlier: Vec<KeptPart>,
    put: Option<&'a (dyn Fn(Vec<KeptPart>) + Sync)>,
    due: Option<Instant>,
    has_news: bool,
}

impl<'a> Keeper<'a> {
    /// `earlier` must be about the same puzzle, or else the proof will not check.
    pub fn new(earlier: Vec<KeptPart>, put: &'a (dyn Fn(Vec<KeptPart>) + Sync)) -> Self {
        Self { earlier, put: Some(put), due: Some(Instant::now() + LEAST_PAUSE), has_news: false }
    }

    pub(super) fn restore(&mut self, tasks: &[Task], log: &ProofLog) {
        for (kept, task) in self.earlier.drain(..).zip(tasks) {
            let Task { part, gap, .. } = task;
            if kept.facts != identity(part) {
                continue;
            }
            let is_chosen = |var| kept.choices.binary_search(&part.circuit.numbers[var]).is_ok();
            if let Some(plan) = part.plan(&Playout::of(&part.circuit, is_chosen)) {
                gap.offer(plan);
            }
            task.set_learning(kept.learning);
            if !kept.steps.is_empty() {
                gap.raise(kept.bound, |_| log.earlier(kept.steps));
            }
        }
    }

    pub(super) fn is_wanted(&self) -> bool {
        self.put.is_some()
    }

    pub(super) fn note_news(&mut self) {
        self.has_news = true;
    }

    /// Keeps them if it has been a while, and much longer if they have only learnt and not improved.
    pub(super) fn keep_if_due(&mut self, tasks: &[Task], log: &ProofLog, write_down_learning: &dyn Fn()) {
        let patience = if self.has_news { Duration::ZERO } else { PAUSE_WITHOUT_NEWS };
        if self.due.is_some_and(|due| Instant::now() >= due + patience) {
            self.keep(tasks, log, write_down_learning);
        }
    }

    pub(super) fn keep(&mut self, tasks: &[Task], log: &ProofLog, write_down_learning: &dyn Fn()) {
        let Some(put) = self.put else { return };
        let began = Instant::now();
        write_down_learning();
        put(tasks.iter().map(|task| kept(task, log)).collect());
        let pause = LEAST_PAUSE.max(PAUSE_PER_COST * began.elapsed());
        self.due = Some(Instant::now() + pause);
        self.has_news = false;
    }
}

fn kept(task: &Task, log: &ProofLog) -> KeptPart {
    let Task { part, gap, .. } = task;
    let Bounds { incumbent, bound, why } = gap.bounds();
    let chosen = incumbent.iter().flat_map(|plan| &plan.choices);
    let mut choices: Vec<u32> = chosen.map(|&var| part.circuit.numbers[var]).collect();
    choices.sort_unstable();
    let steps = why.map_or_else(Vec::new, |why| transcribe(log, Some(&why)));
    let learning = task.learning().filter(|_| !gap.is_closed());
    KeptPart { facts: identity(part), choices, bound, steps, learning }
}

fn identity(part: &Part) -> (u32, u32) {
    (part.circuit.numbers[0], part.circuit.len() as u32)
}
