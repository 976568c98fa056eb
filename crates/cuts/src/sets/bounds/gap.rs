//! The gap between a part's incumbent and its bound, shared by all who work to close it.

use std::sync::{Arc, Mutex, MutexGuard};

use super::guide::Guide;
use crate::sets::UNPOISONED;
use crate::sets::log::Justification;
use crate::sets::parts::{Part, Plan};

pub(crate) struct Gap {
    /// The most that the part can cost. A bound above this means that it has no play.
    ceiling: u32,
    bounds: Mutex<Bounds>,
    guide: Mutex<Arc<Guide>>,
}

/// Both ends of a gap at one moment.
#[derive(Clone, Default)]
pub(crate) struct Bounds {
    /// The best play so far.
    pub(crate) incumbent: Option<Plan>,
    pub(crate) bound: u32,
    /// Why the cost is at least the bound, unless that is 0.
    pub(crate) why: Option<Justification>,
}

impl Bounds {
    pub(crate) fn is_optimal(&self) -> bool {
        self.incumbent.as_ref().is_some_and(|plan| plan.cost <= self.bound)
    }
}

impl Gap {
    pub(crate) fn new(part: &Part) -> Self {
        Self { ceiling: part.cost.len() as u32, bounds: Mutex::default(), guide: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Bounds> {
        self.bounds.lock().expect(UNPOISONED)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.lock().clone()
    }

    pub(crate) fn bound(&self) -> u32 {
        self.lock().bound
    }

    pub(crate) fn incumbent(&self) -> Option<Plan> {
        self.lock().incumbent.clone()
    }

    pub(crate) fn incumbent_cost(&self) -> Option<u32> {
        self.lock().incumbent.as_ref().map(|plan| plan.cost)
    }

    /// The cost that a play must stay under to be of interest.
    pub(crate) fn cutoff(&self) -> u32 {
        self.incumbent_cost().unwrap_or(self.ceiling + 1)
    }

    pub(crate) fn is_optimal(&self) -> bool {
        self.lock().is_optimal()
    }

    pub(crate) fn is_impossible(&self) -> bool {
        self.bound() > self.ceiling
    }

    /// Whether it is optimal or impossible.
    pub(crate) fn is_closed(&self) -> bool {
        self.bound() >= self.cutoff()
    }

    /// Makes a plan the incumbent, if it is better.
    pub(crate) fn offer(&self, plan: Plan) {
        let mut bounds = self.lock();
        debug_assert!(plan.cost >= bounds.bound, "no play beats a proven bound");
        if bounds.incumbent.as_ref().is_none_or(|incumbent| plan.cost < incumbent.cost) {
            bounds.incumbent = Some(plan);
        }
    }

    /// Raises the bound, asking for the lemma only if it does. That is given the bound to state.
    pub(crate) fn raise(&self, bound: u32, lemma: impl FnOnce(u32) -> Justification) {
        let bound = bound.min(self.cutoff());
        let mut bounds = self.lock();
        if bound > bounds.bound {
            bounds.bound = bound;
            bounds.why = Some(lemma(bound));
        }
    }

    pub(crate) fn guide(&self) -> Arc<Guide> {
        self.guide.lock().expect(UNPOISONED).clone()
    }

    pub(crate) fn set_guide(&self, guide: Guide) {
        *self.guide.lock().expect(UNPOISONED) = Arc::new(guide);
    }
}
