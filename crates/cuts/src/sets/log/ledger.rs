//! Pays for lemmas as they are written, since no stage knows beforehand how many it will need.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tarstuff_search::{Budget, Reservation};

use crate::sets::UNPOISONED;
use crate::sets::memory::keep_time_for;

/// Lemmas are held twice in the end, when they are written out.
const COPIES: u64 = 2;
/// The budget is asked each time the lemmas grow past a multiple of this, and for all up to the next.
const BLOCK_BYTES: u64 = 16 << 10;

pub(super) struct Ledger {
    /// What the lemmas alive hold.
    bytes: AtomicU64,
    memory: Mutex<Reservation>,
    budget: Budget,
}

impl Ledger {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { bytes: 0.into(), memory: Mutex::new(Reservation::empty(budget)), budget: budget.clone() }
    }

    /// A refusal shows in the budget. The lemma is kept all the same, so that what is proven stays whole.
    pub(super) fn charge(&self, bytes: u64) {
        let before = self.bytes.fetch_add(bytes, Relaxed);
        let whole_blocks = (before + bytes) / BLOCK_BYTES;
        if whole_blocks == before / BLOCK_BYTES {
            return;
        }
        let wanted = COPIES * (whole_blocks + 1) * BLOCK_BYTES;
        keep_time_for(wanted, &self.budget);
        _ = self.memory.lock().expect(UNPOISONED).resize(wanted);
    }

    pub(super) fn refund(&self, bytes: u64) {
        self.bytes.fetch_sub(bytes, Relaxed);
    }
}
