//! Linear (pseudo-Boolean) constraints in the search, each with a running count of its slack.

use std::cmp::Reverse;

use super::trail::{Conflict, Reason, Trail};
use crate::sets::circuit::Lit;
use crate::sets::log::{Justification, Row};

/// A term is in its constraint, and in the list of its literal.
const BYTES_PER_TERM: u64 = 64;
const BYTES_PER_CONSTRAINT: u64 = 160;
/// Explaining a literal of a constraint with more terms is costly.
const MOST_SHORT_TERMS: usize = 64;
/// More than any weight, and safe to add to.
const ANY_WEIGHT: i64 = i64::MAX / 2;

/// The false literals may weigh no more than `full_slack` together.
#[derive(Clone)]
struct Constraint {
    /// Heaviest first.
    terms: Vec<(Lit, i64)>,
    full_slack: i64,
    why: Justification,
}

/// The part of a constraint that propagation reads all the time.
#[derive(Clone, Copy)]
struct Counter {
    slack: i64,
    heaviest: i64,
}

#[derive(Clone)]
pub(super) struct LinearConstraints {
    constraints: Vec<Constraint>,
    counters: Vec<Counter>,
    /// For each literal, the constraints that lose a weight when it comes true.
    occurrences: Vec<Vec<(u32, i64)>>,
    term_count: usize,
}

/// What so many constraints take, with so many terms in all.
pub(super) fn bytes_for(constraints: usize, terms: usize) -> u64 {
    BYTES_PER_CONSTRAINT * constraints as u64 + BYTES_PER_TERM * terms as u64
}

impl LinearConstraints {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            constraints: Vec::new(),
            counters: Vec::new(),
            occurrences: vec![Vec::new(); 2 * variables],
            term_count: 0,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.occurrences.extend([Vec::new(), Vec::new()]);
    }

    pub(super) fn len(&self) -> usize {
        self.constraints.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_for(self.len(), self.term_count)
    }

    pub(super) fn why(&self, handle: u32) -> Justification {
        self.constraints[handle as usize].why.clone()
    }

    pub(super) fn is_long(&self, handle: u32) -> bool {
        self.constraints[handle as usize].terms.len() > MOST_SHORT_TERMS
    }

    /// Adds a row while nothing is decided. Its handle is the number of constraints before it.
    pub(super) fn add(&mut self, row: &Row, trail: &mut Trail) -> Result<(), Conflict> {
        debug_assert_eq!(trail.level(), 0, "what is fixed now is left out for good");
        let mut terms = Vec::new();
        let mut full_slack = -row.says.at_least;
        for &(var, weight) in &row.says.terms {
            match trail.value(var.is(true)) {
                Some(true) => full_slack += weight,
                Some(false) => {}
                None => {
                    full_slack += weight.max(0);
                    terms.push((var.is(weight > 0), weight.abs()));
                }
            }
        }
        terms.sort_by_key(|&(_, weight)| Reverse(weight));

        let handle = self.len() as u32;
        for &(lit, weight) in &terms {
            self.occurrences[!lit].push((handle, weight));
        }
        self.term_count += terms.len();
        let heaviest = terms.first().map_or(0, |&(_, weight)| weight);
        self.counters.push(Counter { slack: full_slack, heaviest });
        self.constraints.push(Constraint { terms, full_slack, why: row.why.clone() });
        self.enforce(handle, ANY_WEIGHT, trail, &mut 0)
    }

    pub(super) fn retire(&mut self, handle: usize) {
        for (lit, _) in std::mem::take(&mut self.constraints[handle].terms) {
            self.occurrences[!lit].retain(|&(other, _)| other as usize != handle);
            self.term_count -= 1;
        }
    }

    /// Forgets every constraint after the first `kept`.
    pub(super) fn truncate(&mut self, kept: usize) {
        for handle in kept..self.len() {
            self.retire(handle);
        }
        self.constraints.truncate(kept);
        self.counters.truncate(kept);
    }

    /// Counts a literal that has come true. It goes on counting after a conflict, as `undo` expects.
    pub(super) fn propagate(&mut self, lit: Lit, trail: &mut Trail, ticks: &mut u64) -> Result<(), Conflict> {
        let mut result = Ok(());
        *ticks += self.occurrences[lit].len() as u64;
        for &(handle, weight) in &self.occurrences[lit] {
            let counter = &mut self.counters[handle as usize];
            counter.slack -= weight;
            if counter.slack < counter.heaviest && result.is_ok() {
                result = self.enforce(handle, weight, trail, ticks);
            }
        }
        result
    }

    pub(super) fn undo(&mut self, lit: Lit) {
        for &(handle, weight) in &self.occurrences[lit] {
            self.counters[handle as usize].slack += weight;
        }
    }

    /// Makes true each open literal that has become too heavy to lose, with `lost` more of the slack gone.
    fn enforce(&self, handle: u32, lost: i64, trail: &mut Trail, ticks: &mut u64) -> Result<(), Conflict> {
        let slack = self.counters[handle as usize].slack;
        if slack < 0 {
            return Err(Conflict { reason: Reason::Linear(handle), implied: None });
        }
        let terms = &self.constraints[handle as usize].terms;
        let forced_before = terms.partition_point(|&(_, weight)| weight > slack + lost);
        for &(lit, _) in terms[forced_before..].iter().take_while(|&&(_, weight)| weight > slack) {
            *ticks += 1;
            if trail.value(lit).is_none() {
                trail.assign(lit, Reason::Linear(handle));
            }
        }
        Ok(())
    }

    /// Adds to `out` false literals that are enough to imply the literal, or with none, to break the
    /// constraint. Returns the ticks spent.
    pub(super) fn explain(
        &self,
        handle: u32,
        implied: Option<Lit>,
        trail: &Trail,
        out: &mut Vec<Lit>,
    ) -> u64 {
        let constraint = &self.constraints[handle as usize];
        let implied_at = implied.map_or(u32::MAX, |lit| trail.entry(lit.var()).position);
        let mut slack = constraint.full_slack;
        let mut causes = Vec::new();
        for &(lit, weight) in &constraint.terms {
            if Some(lit) == implied {
                slack -= weight;
            } else if trail.is_false(lit) && trail.entry(lit.var()).position < implied_at {
                // What is false in every play need not be named.
                if trail.entry(lit.var()).level == 0 {
                    slack -= weight;
                } else if trail.is_propagated(lit.var()) {
                    causes.push((lit, weight));
                }
            }
        }
        for (lit, weight) in causes {
            if slack < 0 {
                break;
            }
            slack -= weight;
            out.push(lit);
        }
        debug_assert!(slack < 0, "the literals named break the constraint");
        constraint.terms.len() as u64 / 4
    }
}
