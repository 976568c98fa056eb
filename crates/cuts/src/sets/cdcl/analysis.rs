//! Conflict analysis: resolves a conflict into a clause that rules it out.

use std::cmp::Reverse;

use super::activity::Activity;
use super::propagation::Propagator;
use super::trail::{Conflict, Reason};
use crate::sets::circuit::{Lit, Var};

/// How far to look for proof that the rest of a clause implies one of its literals.
const MINIMISE_DEPTH: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Unseen,
    /// In the clause, or waiting to be resolved.
    Seen,
    /// Follows from the clause's literals.
    Redundant,
    /// Does not.
    Needed,
}

/// A clause that the trail breaks.
pub(super) struct Resolvent {
    pub(super) lits: Vec<Lit>,
    /// The variables whose reasons it rests on.
    pub(super) resolved: Vec<Var>,
}

#[derive(Clone)]
pub(super) struct Analysis {
    roles: Vec<Role>,
    touched: Vec<Var>,
    resolved: Vec<Var>,
    /// False literals that are still to be looked at.
    pending: Vec<Lit>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        let roles = vec![Role::Unseen; variables];
        Self { roles, touched: Vec::new(), resolved: Vec::new(), pending: Vec::new() }
    }

    pub(super) fn add_variable(&mut self) {
        self.roles.push(Role::Unseen);
    }

    /// The minimised clause at the first unique implication point, with its latest levels first.
    pub(super) fn first_uip(
        &mut self,
        conflict: Conflict,
        propagator: &mut Propagator,
        activity: &mut Activity,
    ) -> Resolvent {
        let conflict_level = propagator.trail.level() as u32;
        let mut lits = Vec::new();
        let mut unresolved = 0;
        let mut position = propagator.trail.lits().len();
        self.begin(conflict, propagator);
        let uip = loop {
            while let Some(lit) = self.next_unseen(propagator) {
                activity.bump(lit.var());
                if propagator.trail.entry(lit.var()).level == conflict_level {
                    unresolved += 1;
                } else {
                    lits.push(lit);
                }
            }
            let earlier = &propagator.trail.lits()[..position];
            let is_seen = |lit: &Lit| self.roles[lit.var()] == Role::Seen;
            position = earlier.iter().rposition(is_seen).expect("a conflict has a cause");
            let latest = earlier[position];
            unresolved -= 1;
            if unresolved == 0 {
                break latest;
            }
            self.resolve(latest, propagator);
        };
        lits.retain(|&lit| !self.is_redundant(!lit, 0, propagator));
        lits.push(!uip);
        lits.sort_by_key(|lit| Reverse(propagator.trail.entry(lit.var()).level));
        debug_assert_eq!(lits[0], !uip, "one literal alone is of the conflict's level");
        self.finish(lits, propagator)
    }

    /// The clause that says which assumptions led to a conflict without any decision.
    pub(super) fn core(&mut self, conflict: Conflict, propagator: &mut Propagator) -> Resolvent {
        let mut lits = Vec::new();
        self.begin(conflict, propagator);
        while let Some(lit) = self.next_unseen(propagator) {
            if propagator.trail.entry(lit.var()).reason == Reason::None {
                lits.push(lit);
            } else {
                self.resolve(!lit, propagator);
            }
        }
        self.finish(lits, propagator)
    }

    fn begin(&mut self, conflict: Conflict, propagator: &mut Propagator) {
        propagator.explain(conflict.reason, conflict.implied, &mut self.pending);
        self.pending.extend(conflict.implied);
    }

    /// The next pending literal that is new and not false in every play. It counts as seen from then on.
    fn next_unseen(&mut self, propagator: &Propagator) -> Option<Lit> {
        loop {
            let lit = self.pending.pop()?;
            if propagator.trail.entry(lit.var()).level > 0 && self.roles[lit.var()] == Role::Unseen {
                self.set(lit.var(), Role::Seen);
                return Some(lit);
            }
        }
    }

    /// Replaces a true literal by its reason.
    fn resolve(&mut self, lit: Lit, propagator: &mut Propagator) {
        self.resolved.push(lit.var());
        let reason = propagator.trail.entry(lit.var()).reason;
        propagator.explain(reason, Some(lit), &mut self.pending);
    }

    fn finish(&mut self, lits: Vec<Lit>, propagator: &Propagator) -> Resolvent {
        debug_assert!(lits.iter().all(|&lit| propagator.trail.is_false(lit)), "the trail breaks the clause");
        for var in self.touched.drain(..) {
            self.roles[var] = Role::Unseen;
        }
        Resolvent { lits, resolved: std::mem::take(&mut self.resolved) }
    }

    /// Whether a true literal follows from the opposites of the clause's other literals.
    fn is_redundant(&mut self, lit: Lit, depth: u32, propagator: &mut Propagator) -> bool {
        let entry = propagator.trail.entry(lit.var());
        if entry.level == 0 {
            return true;
        }
        match self.roles[lit.var()] {
            Role::Redundant => return true,
            Role::Seen if depth > 0 => return true,
            Role::Needed => return false,
            Role::Seen | Role::Unseen => {}
        }
        let is_worth_a_look = match entry.reason {
            Reason::None => false,
            Reason::Linear(handle) => !propagator.linear.is_long(handle),
            Reason::Fact(..) | Reason::Clause(_) | Reason::Unfounded(_) => true,
        };
        if !is_worth_a_look || depth > MINIMISE_DEPTH {
            return false;
        }

        let start = self.pending.len();
        propagator.explain(entry.reason, Some(lit), &mut self.pending);
        let mut causes = start..self.pending.len();
        let is_redundant = causes.all(|at| self.is_redundant(!self.pending[at], depth + 1, propagator));
        self.pending.truncate(start);
        if is_redundant {
            self.set(lit.var(), Role::Redundant);
            self.resolved.push(lit.var());
        } else if depth > 0 {
            self.set(lit.var(), Role::Needed);
        }
        is_redundant
    }

    fn set(&mut self, var: Var, role: Role) {
        self.roles[var] = role;
        self.touched.push(var);
    }
}
