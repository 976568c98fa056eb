//! The best play and the best bound of one part, shared by all who work on it.

use std::sync::{Arc, Mutex, MutexGuard};

use super::lemma::Because;
use super::part::Part;
use super::play::Plan;
use super::relaxation::Guide;

pub(super) struct Standing {
    /// The most that the part can cost. A bound above this means that it has no play.
    ceiling: u32,
    record: Mutex<Record>,
}

#[derive(Clone, Default)]
pub(super) struct Record {
    pub(super) best: Option<Plan>,
    pub(super) bound: u32,
    /// Why the cost is at least the bound, unless that is 0.
    pub(super) because: Option<Because>,
    pub(super) guide: Arc<Guide>,
}

impl Record {
    pub(super) fn is_optimal(&self) -> bool {
        self.best.as_ref().is_some_and(|plan| plan.cost <= self.bound)
    }
}

impl Standing {
    pub(super) fn new(part: &Part) -> Self {
        Self { ceiling: part.cost.len() as u32, record: Mutex::default() }
    }

    pub(super) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no thread panics with the lock held")
    }

    pub(super) fn bound(&self) -> u32 {
        self.record().bound
    }

    /// The cost that a play must stay under to be of interest.
    pub(super) fn to_beat(&self) -> u32 {
        self.record().best.as_ref().map_or(self.ceiling + 1, |plan| plan.cost)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.bound() >= self.to_beat()
    }

    pub(super) fn is_impossible(&self) -> bool {
        self.bound() > self.ceiling
    }

    pub(super) fn offer(&self, plan: Plan) {
        let mut record = self.record();
        if record.best.as_ref().is_none_or(|best| plan.cost < best.cost) {
            record.best = Some(plan);
        }
    }

    /// Raises the bound, asking for the lemma only if it does. That is given the bound to state.
    pub(super) fn raise(&self, bound: u32, because: impl FnOnce(u32) -> Because) {
        let bound = bound.min(self.to_beat());
        let mut record = self.record();
        if bound > record.bound {
            (record.bound, record.because) = (bound, Some(because(bound)));
        }
    }
}
