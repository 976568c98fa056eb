//! A part, and how far it has come.

use std::sync::{Arc, Mutex};

use crate::sets::UNPOISONED;
use crate::sets::bounds::{Gap, Guide};
use crate::sets::branch::Learning;
use crate::sets::parts::Part;

pub(super) struct Task {
    pub(super) part: Part,
    pub(super) gap: Gap,
    /// From a checkpoint, or as it was last written down for one.
    learning: Mutex<Option<Arc<Learning>>>,
}

impl Task {
    pub(super) fn new(part: Part) -> Self {
        Self { gap: Gap::new(&part), part, learning: Mutex::default() }
    }

    pub(super) fn learning(&self) -> Option<Arc<Learning>> {
        self.learning.lock().expect(UNPOISONED).clone()
    }

    pub(super) fn set_learning(&self, learning: Option<Arc<Learning>>) {
        *self.learning.lock().expect(UNPOISONED) = learning;
    }

    /// An easier task to improve, if this one must clear everything and has no play at all.
    pub(super) fn softened(&self) -> Option<Self> {
        if self.gap.incumbent_cost().is_some() {
            return None;
        }
        let softened = Self::new(self.part.softened()?);
        softened.gap.set_guide(Guide::plain(&softened.part));
        Some(softened)
    }
}
