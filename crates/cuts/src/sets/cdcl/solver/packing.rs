//! What a search has defined, fixed and learnt, for a later run to go on from.

use ahash::HashMap;
use serde::{Deserialize, Serialize};

use super::Cdcl;
use crate::sets::circuit::{Lit, Var};
use crate::sets::log::{Inequality, Justification, PackedLemma, PackedWhy, Packer, Unpacker, is_sane};

/// Clauses of more glue would soon be forgotten anyway.
const MOST_GLUE: u32 = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackedSearch {
    /// The number and the meaning of each variable that is no fact.
    definitions: Vec<(u32, Inequality)>,
    fixed: Vec<Lit>,
    /// Why those are fixed.
    latest: PackedWhy,
    /// Each with its glue.
    clauses: Vec<(Vec<Lit>, u32, PackedWhy)>,
}

impl Cdcl<'_> {
    pub(crate) fn pack(&self, packer: &mut Packer) -> PackedSearch {
        let vars: HashMap<u32, Var> = self.numbers.iter().copied().zip((0..).map(Var::new)).collect();
        let defined = &self.numbers[self.part.circuit.len()..];
        let learnt = self.propagator.clauses.learnt_up_to(MOST_GLUE);
        PackedSearch {
            definitions: defined.iter().map(|&number| (number, self.log().meaning(number, &vars))).collect(),
            fixed: self.propagator.trail.lits()[..self.settled].to_vec(),
            latest: packer.latest(self.log()),
            clauses: learnt.map(|(lits, glue, why)| (lits.to_vec(), glue, packer.why(why))).collect(),
        }
    }

    /// Teaches a new search what an earlier one knew, and returns the means to unpack more. After `None` the
    /// search is of no use.
    pub(crate) fn unpack(
        &mut self,
        packed: &PackedSearch,
        lemmas: &[PackedLemma],
        supposition: Justification,
    ) -> Option<Unpacker> {
        let renumbered = self.define_again(&packed.definitions)?;
        let unpacker = Unpacker::new(lemmas, self.log(), supposition, renumbered, self.numbers.len())?;
        self.log.as_mut()?.rely_on(unpacker.lemma_in_case(packed.latest)?);
        for &lit in &packed.fixed {
            if !self.has_variable_of(lit) || self.propagator.trail.is_false(lit) {
                return None;
            }
            self.fix(lit);
        }
        for (lits, glue, why) in &packed.clauses {
            self.learn_again(lits, *glue, *why, &unpacker)?;
        }
        self.settle();
        Some(unpacker)
    }

    /// Returns the new number of each variable, by its old one.
    fn define_again(&mut self, definitions: &[(u32, Inequality)]) -> Option<HashMap<u32, u32>> {
        let mut renumbered = HashMap::default();
        for (old, meaning) in definitions {
            if !is_sane(meaning, self.numbers.len()) {
                return None;
            }
            let var = self.define(meaning);
            renumbered.insert(*old, self.numbers[var]);
        }
        Some(renumbered)
    }

    /// Adds a clause without its false literals, unless it is satisfied or has fewer than two left to watch.
    fn learn_again(&mut self, lits: &[Lit], glue: u32, why: PackedWhy, unpacker: &Unpacker) -> Option<()> {
        if !lits.iter().all(|&lit| self.has_variable_of(lit)) {
            return None;
        }
        let trail = &self.propagator.trail;
        let open: Vec<Lit> = lits.iter().copied().filter(|&lit| !trail.is_false(lit)).collect();
        if open.len() > 1 && !open.iter().any(|&lit| trail.is_true(lit)) {
            self.propagator.clauses.add(&open, glue, unpacker.why(why)?);
        }
        Some(())
    }

    fn has_variable_of(&self, lit: Lit) -> bool {
        lit.var().index() < self.numbers.len()
    }
}
