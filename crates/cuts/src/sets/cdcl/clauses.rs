//! Clauses, each watched on two of its literals. The least useful learnt ones are forgotten.

use std::ops::Range;

use super::trail::{Conflict, Reason, Trail};
use crate::sets::circuit::Lit;
use crate::sets::log::Justification;

/// Clauses that tie together this few decision levels are kept for good.
const KEPT_GLUE: u32 = 2;
/// How many learnt clauses bring on the first reduction, and how many more each later one.
const FIRST_REDUCTION: usize = 2000;
const REDUCTION_STEP: usize = 200;
/// Its header, its justification and its two watches.
const BYTES_PER_CLAUSE: usize = 64;

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    /// 0 once forgotten.
    len: u32,
    glue: u32,
    /// Whether it has explained a conflict since clauses were last forgotten.
    is_used: bool,
}

impl Clause {
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    fn is_forgotten(self) -> bool {
        self.len == 0
    }
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While it is true, the clause need not be looked at.
    blocker: Lit,
}

#[derive(Clone)]
pub(super) struct Clauses {
    lits: Vec<Lit>,
    clauses: Vec<Clause>,
    justifications: Vec<Option<Justification>>,
    watches: Vec<Vec<Watch>>,
    /// How many could be forgotten.
    learnt: usize,
    most_learnt: usize,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            lits: Vec::new(),
            clauses: Vec::new(),
            justifications: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
            learnt: 0,
            most_learnt: FIRST_REDUCTION,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    pub(super) fn len(&self) -> usize {
        self.clauses.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of::<Lit>() * self.lits.capacity() + BYTES_PER_CLAUSE * self.clauses.capacity()) as u64
    }

    /// Adds a clause of two or more literals. The first two are watched.
    pub(super) fn add(&mut self, lits: &[Lit], glue: u32, why: Justification) -> u32 {
        let clause = self.clauses.len() as u32;
        let start = self.lits.len() as u32;
        self.clauses.push(Clause { start, len: lits.len() as u32, glue, is_used: true });
        self.lits.extend(lits);
        self.justifications.push(Some(why));
        self.watches[lits[0]].push(Watch { clause, blocker: lits[1] });
        self.watches[lits[1]].push(Watch { clause, blocker: lits[0] });
        if glue > KEPT_GLUE {
            self.learnt += 1;
        }
        clause
    }

    /// While a clause is a reason, the literal that it implies comes first.
    pub(super) fn lits(&self, clause: u32) -> &[Lit] {
        &self.lits[self.clauses[clause as usize].range()]
    }

    pub(super) fn why(&self, clause: u32) -> Justification {
        self.justifications[clause as usize].clone().expect("a clause is not forgotten while it is a reason")
    }

    /// The learnt clauses of at most this glue, each with its glue.
    pub(super) fn learnt_up_to(&self, most_glue: u32) -> impl Iterator<Item = (&[Lit], u32, &Justification)> {
        let clauses = self.clauses.iter().zip(&self.justifications);
        let wanted = clauses.filter(move |(clause, _)| (1..=most_glue).contains(&clause.glue));
        wanted.filter_map(|(clause, why)| Some((&self.lits[clause.range()], clause.glue, why.as_ref()?)))
    }

    pub(super) fn note_use(&mut self, clause: u32) {
        self.clauses[clause as usize].is_used = true;
    }

    /// Visits the clauses that watch the opposite of a literal that has come true.
    pub(super) fn propagate(&mut self, lit: Lit, trail: &mut Trail, ticks: &mut u64) -> Result<(), Conflict> {
        let falsified = !lit;
        let mut result = Ok(());
        let mut watches = std::mem::take(&mut self.watches[falsified]);
        watches.retain_mut(|watch| {
            if result.is_err() || trail.is_true(watch.blocker) {
                return true;
            }
            *ticks += 2;
            let lits = &mut self.lits[self.clauses[watch.clause as usize].range()];
            if lits[0] == falsified {
                lits.swap(0, 1);
            }
            watch.blocker = lits[0];
            if trail.is_true(lits[0]) {
                return true;
            }
            let Some(skipped) = lits[2..].iter().position(|&other| !trail.is_false(other)) else {
                result = trail.imply(lits[0], Reason::Clause(watch.clause));
                return true;
            };
            // The watch moves to that literal.
            *ticks += skipped as u64 / 8;
            lits.swap(1, 2 + skipped);
            self.watches[lits[1]].push(*watch);
            false
        });
        self.watches[falsified] = watches;
        result
    }

    /// Forgets the worse half of the learnt clauses, once there are many.
    pub(super) fn reduce_if_due(&mut self, trail: &Trail) {
        if self.learnt < self.most_learnt {
            return;
        }
        let mut candidates: Vec<usize> = (0..self.len()).filter(|&at| self.can_forget(at, trail)).collect();
        candidates.sort_by_key(|&at| {
            let Clause { len, glue, is_used, .. } = self.clauses[at];
            (!is_used, glue, len)
        });
        let kept = candidates.len() / 2;
        for &at in &candidates[kept..] {
            self.clauses[at].len = 0;
            self.justifications[at] = None;
        }
        self.collect_garbage();
        self.learnt = kept;
        self.most_learnt += REDUCTION_STEP;
    }

    fn can_forget(&self, at: usize, trail: &Trail) -> bool {
        let clause = self.clauses[at];
        if clause.glue <= KEPT_GLUE || clause.is_forgotten() {
            return false;
        }
        let first = self.lits[clause.start as usize];
        let is_reason = trail.is_true(first) && trail.entry(first.var()).reason == Reason::Clause(at as u32);
        !is_reason
    }

    /// Drops the literals and watches of forgotten clauses. The others count as unused again.
    fn collect_garbage(&mut self) {
        let mut end = 0;
        for clause in &mut self.clauses {
            self.lits.copy_within(clause.range(), end as usize);
            clause.start = end;
            clause.is_used = false;
            end += clause.len;
        }
        self.lits.truncate(end as usize);
        for watches in &mut self.watches {
            watches.retain(|watch| !self.clauses[watch.clause as usize].is_forgotten());
        }
    }

    /// Forgets every clause after the first `kept`.
    pub(super) fn truncate(&mut self, kept: usize) {
        for clause in self.clauses.drain(kept..).rev() {
            for &watched in self.lits[clause.range()].iter().take(2) {
                self.watches[watched].retain(|watch| (watch.clause as usize) < kept);
            }
            self.lits.truncate(clause.start as usize);
        }
        self.justifications.truncate(kept);
        self.learnt = 0;
    }
}
