//! Bounds the time and memory of a check, since a few bytes can name a whole room of facts.

use super::flaw::Flaw;

/// What a proof may still use, in terms. Both grow with the numbers that it writes out.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Allowance {
    pub(super) work: u64,
    /// A stored term takes 16 bytes.
    pub(super) storage: u64,
}

impl Allowance {
    pub(super) fn new(written: u64) -> Self {
        Self { work: (1 << 28) + 1024 * written, storage: ((1 << 24) + 16 * written).min(1 << 28) }
    }

    pub(super) fn work(&mut self, terms: usize) -> Result<(), Flaw> {
        self.work = self.work.checked_sub(terms as u64).ok_or(Flaw::TooCostly)?;
        Ok(())
    }

    pub(super) fn store(&mut self, terms: usize) -> Result<(), Flaw> {
        self.storage = self.storage.checked_sub(terms as u64).ok_or(Flaw::TooCostly)?;
        Ok(())
    }

    /// For terms that are held only until like ones are merged.
    pub(super) fn has_room_for(&self, terms: u64) -> Result<(), Flaw> {
        if terms <= self.storage { Ok(()) } else { Err(Flaw::TooCostly) }
    }
}
