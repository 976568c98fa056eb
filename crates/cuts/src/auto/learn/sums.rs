//! Inequalities in the search, each with a running count of what it has to spare.

use std::cmp::Reverse;

use super::trail::{Conflict, Reason, Trail};
use crate::auto::lemma::Because;
use crate::auto::literal::Lit;
use crate::auto::row::Row;

/// The false literals may weigh no more than `allowance` together.
#[derive(Clone)]
struct Sum {
    /// Heaviest first.
    terms: Vec<(Lit, i64)>,
    allowance: i64,
    because: Because,
}

/// The part of a sum that propagation reads all the time.
#[derive(Clone, Copy)]
struct Tally {
    spare: i64,
    heaviest: i64,
}

#[derive(Clone)]
pub(super) struct Sums {
    sums: Vec<Sum>,
    tallies: Vec<Tally>,
    /// For each literal, the sums that lose a weight when it comes true.
    losers: Vec<Vec<(u32, i64)>>,
    size: usize,
}

impl Sums {
    pub(super) fn new(variables: usize) -> Self {
        Self { sums: Vec::new(), tallies: Vec::new(), losers: vec![Vec::new(); 2 * variables], size: 0 }
    }

    pub(super) fn add_variable(&mut self) {
        self.losers.extend([Vec::new(), Vec::new()]);
    }

    pub(super) fn len(&self) -> usize {
        self.sums.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        (48 * self.size + 96 * self.sums.len()) as u64
    }

    pub(super) fn because(&self, sum: u32) -> Because {
        self.sums[sum as usize].because.clone()
    }

    /// Whether explaining one of its literals is costly.
    pub(super) fn is_long(&self, sum: u32) -> bool {
        self.sums[sum as usize].terms.len() > 64
    }

    /// Adds a row while nothing is guessed, and returns its handle.
    pub(super) fn add(&mut self, row: &Row, trail: &mut Trail) -> (usize, Option<Conflict>) {
        let (mut terms, mut allowance) = (Vec::new(), -row.says.at_least);
        for &(var, weight) in &row.says.terms {
            match trail.value(var.is(true)) {
                Some(value) => allowance += weight * i64::from(value),
                None => {
                    allowance += weight.max(0);
                    terms.push((var.is(weight > 0), weight.abs()));
                }
            }
        }
        terms.sort_by_key(|&(_, weight)| Reverse(weight));
        let handle = self.sums.len();
        terms.iter().for_each(|&(lit, weight)| self.losers[!lit].push((handle as u32, weight)));
        self.size += terms.len();
        self.tallies.push(Tally { spare: allowance, heaviest: terms.first().map_or(0, |term| term.1) });
        self.sums.push(Sum { terms, allowance, because: row.because.clone() });
        (handle, self.enforce(handle as u32, trail, &mut 0).err())
    }

    pub(super) fn retire(&mut self, handle: usize) {
        for (lit, _) in std::mem::take(&mut self.sums[handle].terms) {
            self.losers[!lit].retain(|&(sum, _)| sum as usize != handle);
            self.size -= 1;
        }
    }

    /// Forgets every sum after the first `len`.
    pub(super) fn truncate(&mut self, len: usize) {
        (len..self.sums.len()).for_each(|handle| self.retire(handle));
        self.sums.truncate(len);
        self.tallies.truncate(len);
    }

    pub(super) fn propagate(&mut self, lit: Lit, trail: &mut Trail, ticks: &mut u64) -> Result<(), Conflict> {
        let mut outcome = Ok(());
        *ticks += self.losers[lit].len() as u64;
        for &(sum, weight) in &self.losers[lit] {
            let tally = &mut self.tallies[sum as usize];
            tally.spare -= weight;
            if tally.spare < tally.heaviest && outcome.is_ok() {
                outcome = self.enforce_after(sum, weight, trail, ticks);
            }
        }
        outcome
    }

    pub(super) fn undo(&mut self, lit: Lit) {
        self.losers[lit].iter().for_each(|&(sum, weight)| self.tallies[sum as usize].spare += weight);
    }

    fn enforce(&self, sum: u32, trail: &mut Trail, ticks: &mut u64) -> Result<(), Conflict> {
        self.enforce_after(sum, i64::MAX / 2, trail, ticks)
    }

    /// Makes true each open literal that has become too heavy to lose, now that `lost` more is gone.
    fn enforce_after(&self, sum: u32, lost: i64, trail: &mut Trail, ticks: &mut u64) -> Result<(), Conflict> {
        let (spare, terms) = (self.tallies[sum as usize].spare, &self.sums[sum as usize].terms);
        if spare < 0 {
            return Err(Conflict { reason: Reason::Sum(sum), implied: None });
        }
        let done = terms.partition_point(|&(_, weight)| weight > spare + lost);
        for &(lit, _) in terms[done..].iter().take_while(|&&(_, weight)| weight > spare) {
            *ticks += 1;
            if trail.value(lit).is_none() {
                trail.assign(lit, Reason::Sum(sum));
            }
        }
        Ok(())
    }

    /// Adds to `out` false literals that are enough to imply the literal, or with none, to break the sum.
    pub(super) fn explain(&self, sum: u32, implied: Option<Lit>, trail: &Trail, out: &mut Vec<Lit>) -> u64 {
        let Sum { terms, allowance, .. } = &self.sums[sum as usize];
        let before = implied.map_or(u32::MAX, |lit| trail.entry(lit.var()).position);
        let (mut allowance, start) = (*allowance, out.len());
        let mut weights = Vec::new();
        for &(lit, weight) in terms {
            let entry = || trail.entry(lit.var());
            if Some(lit) == implied || trail.is_false(lit) && entry().level == 0 && entry().position < before
            {
                allowance -= weight;
            } else if trail.is_false(lit) && entry().position < before && trail.is_propagated(lit.var()) {
                out.push(lit);
                weights.push(weight);
            }
        }
        let needed = weights.iter().take_while(|&&weight| {
            allowance -= weight;
            allowance + weight >= 0
        });
        out.truncate(start + needed.count());
        terms.len() as u64 / 4
    }
}
