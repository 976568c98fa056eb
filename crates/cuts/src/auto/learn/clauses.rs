//! Clauses, each watched on two of its literals. The least useful learnt ones are forgotten.

use super::trail::{Conflict, Reason, Trail};
use crate::auto::lemma::Because;
use crate::auto::literal::Lit;

/// Clauses that tie together this few levels of guesses are kept for good.
const KEPT_GLUE: u32 = 2;

#[derive(Clone)]
struct Clause {
    start: u32,
    /// 0 once forgotten.
    len: u32,
    glue: u32,
    /// Whether it has explained a dead end since clauses were last forgotten.
    is_used: bool,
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
    grounds: Vec<Option<Because>>,
    watches: Vec<Vec<Watch>>,
    learnt: usize,
    most_learnt: usize,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self {
            lits: Vec::new(),
            clauses: Vec::new(),
            grounds: Vec::new(),
            watches,
            learnt: 0,
            most_learnt: 2000,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    pub(super) fn len(&self) -> usize {
        self.clauses.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        (4 * self.lits.capacity() + 64 * self.clauses.capacity()) as u64
    }

    /// Adds a clause of two or more literals. The first two are watched.
    pub(super) fn add(&mut self, lits: &[Lit], glue: u32, because: Because) -> u32 {
        let clause = self.clauses.len() as u32;
        self.clauses.push(Clause {
            start: self.lits.len() as u32,
            len: lits.len() as u32,
            glue,
            is_used: true,
        });
        self.lits.extend(lits);
        self.grounds.push(Some(because));
        self.watches[lits[0]].push(Watch { clause, blocker: lits[1] });
        self.watches[lits[1]].push(Watch { clause, blocker: lits[0] });
        self.learnt += usize::from(glue > KEPT_GLUE);
        clause
    }

    pub(super) fn lits(&self, clause: u32) -> &[Lit] {
        let Clause { start, len, .. } = self.clauses[clause as usize];
        &self.lits[start as usize..][..len as usize]
    }

    pub(super) fn because(&self, clause: u32) -> Because {
        self.grounds[clause as usize].clone().expect("a clause is not forgotten while it is a reason")
    }

    pub(super) fn note_use(&mut self, clause: u32) {
        self.clauses[clause as usize].is_used = true;
    }

    /// Visits the clauses that watch the opposite of a literal that has come true.
    pub(super) fn propagate(&mut self, lit: Lit, trail: &mut Trail, ticks: &mut u64) -> Result<(), Conflict> {
        let (lost, mut outcome) = (!lit, Ok(()));
        let mut watches = std::mem::take(&mut self.watches[lost]);
        watches.retain_mut(|watch| {
            if outcome.is_err() || trail.value(watch.blocker) == Some(true) {
                return true;
            }
            *ticks += 2;
            let Clause { start, len, .. } = self.clauses[watch.clause as usize];
            let lits = &mut self.lits[start as usize..][..len as usize];
            if lits[0] == lost {
                lits.swap(0, 1);
            }
            watch.blocker = lits[0];
            if trail.value(lits[0]) == Some(true) {
                return true;
            }
            let Some(other) = lits[2..].iter().position(|&other| !trail.is_false(other)) else {
                outcome = trail.imply(lits[0], Reason::Clause(watch.clause));
                return true;
            };
            *ticks += other as u64 / 8;
            lits.swap(1, other + 2);
            self.watches[lits[1]].push(*watch);
            false
        });
        self.watches[lost] = watches;
        outcome
    }

    /// Forgets the worse half of the learnt clauses, once there are many.
    pub(super) fn reduce_if_due(&mut self, trail: &Trail) {
        if self.learnt < self.most_learnt {
            return;
        }
        let is_reason = |clause: u32| {
            let first = self.lits(clause)[0];
            trail.value(first) == Some(true)
                && matches!(trail.entry(first.var()).reason, Reason::Clause(of) if of == clause)
        };
        let mut doomed: Vec<u32> = (0..self.clauses.len() as u32).collect();
        doomed.retain(|&at| {
            self.clauses[at as usize].glue > KEPT_GLUE && !self.lits(at).is_empty() && !is_reason(at)
        });
        doomed.sort_by_key(|&at| {
            let Clause { len, glue, is_used, .. } = self.clauses[at as usize];
            (!is_used, glue, len)
        });
        for &at in &doomed[doomed.len() / 2..] {
            (self.clauses[at as usize].len, self.grounds[at as usize]) = (0, None);
        }
        let mut end = 0;
        for clause in &mut self.clauses {
            self.lits.copy_within(clause.start as usize..(clause.start + clause.len) as usize, end as usize);
            (clause.start, clause.is_used) = (end, false);
            end += clause.len;
        }
        self.lits.truncate(end as usize);
        for watches in &mut self.watches {
            watches.retain(|watch| self.clauses[watch.clause as usize].len > 0);
        }
        (self.learnt, self.most_learnt) = (doomed.len() / 2, self.most_learnt + 200);
    }

    /// Forgets every clause after the first `len`.
    pub(super) fn truncate(&mut self, len: usize) {
        for Clause { start, len: size, .. } in self.clauses.drain(len..).rev() {
            for &watched in self.lits[start as usize..].iter().take(size.min(2) as usize) {
                self.watches[watched].retain(|watch| (watch.clause as usize) < len);
            }
            self.lits.truncate(start as usize);
        }
        self.grounds.truncate(len);
        self.learnt = 0;
    }
}
