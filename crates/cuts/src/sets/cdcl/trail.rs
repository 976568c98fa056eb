//! The literals taken as true so far, in order, each with its reason.

use tarstuff_proof::format::Cite;

use crate::sets::circuit::{Lit, Var};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// A decision, an assumption or a premise.
    None,
    /// This literal implies it by the meaning of one fact.
    Fact(Lit, Cite),
    Clause(u32),
    Linear(u32),
    Unfounded(u32),
}

/// A reason that cannot be obeyed: it implies a false literal, or is broken outright.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub(super) reason: Reason,
    pub(super) implied: Option<Lit>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) reason: Reason,
    pub(super) level: u32,
    pub(super) position: u32,
}

const UNSET: Entry = Entry { reason: Reason::None, level: 0, position: 0 };

#[derive(Clone)]
pub(super) struct Trail {
    values: Vec<Option<bool>>,
    entries: Vec<Entry>,
    lits: Vec<Lit>,
    level_starts: Vec<usize>,
    propagated: usize,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            values: vec![None; 2 * variables],
            entries: vec![UNSET; variables],
            lits: Vec::with_capacity(variables),
            level_starts: Vec::new(),
            propagated: 0,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.values.extend([None, None]);
        self.entries.push(UNSET);
    }

    pub(super) fn value(&self, lit: Lit) -> Option<bool> {
        self.values[lit]
    }

    pub(super) fn is_true(&self, lit: Lit) -> bool {
        self.values[lit] == Some(true)
    }

    pub(super) fn is_false(&self, lit: Lit) -> bool {
        self.values[lit] == Some(false)
    }

    pub(super) fn is_ruled_out(&self, var: Var) -> bool {
        self.is_false(var.is(true))
    }

    pub(super) fn entry(&self, var: Var) -> Entry {
        self.entries[var]
    }

    pub(super) fn lits(&self) -> &[Lit] {
        &self.lits
    }

    pub(super) fn level(&self) -> usize {
        self.level_starts.len()
    }

    pub(super) fn is_propagated(&self, var: Var) -> bool {
        (self.entries[var].position as usize) < self.propagated
    }

    pub(super) fn assign(&mut self, lit: Lit, reason: Reason) {
        debug_assert_eq!(self.values[lit], None);
        self.values[lit] = Some(true);
        self.values[!lit] = Some(false);
        self.entries[lit.var()] =
            Entry { reason, level: self.level() as u32, position: self.lits.len() as u32 };
        self.lits.push(lit);
    }

    pub(super) fn imply(&mut self, lit: Lit, reason: Reason) -> Result<(), Conflict> {
        match self.values[lit] {
            None => self.assign(lit, reason),
            Some(true) => {}
            Some(false) => return Err(Conflict { reason, implied: Some(lit) }),
        }
        Ok(())
    }

    pub(super) fn next_to_propagate(&mut self) -> Option<Lit> {
        let lit = *self.lits.get(self.propagated)?;
        self.propagated += 1;
        Some(lit)
    }

    pub(super) fn open_level(&mut self) {
        self.level_starts.push(self.lits.len());
    }

    /// Returns where their literals start, for `pop_to`.
    pub(super) fn close_levels_above(&mut self, level: usize) -> Option<usize> {
        let start = *self.level_starts.get(level)?;
        self.level_starts.truncate(level);
        Some(start)
    }

    /// Unassigns the last literal if it stands at `start` or later, and says whether it was propagated.
    pub(super) fn pop_to(&mut self, start: usize) -> Option<(Lit, bool)> {
        if self.lits.len() <= start {
            return None;
        }
        let lit = self.lits.pop()?;
        self.values[lit] = None;
        self.values[!lit] = None;
        let was_propagated = self.lits.len() < self.propagated;
        self.propagated = self.propagated.min(self.lits.len());
        Some((lit, was_propagated))
    }
}
