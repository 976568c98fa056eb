//! Turns a dead end into a clause, and the clause into a lemma.

use tarstuff_proof::format::Cite;

use super::Learner;
use super::trail::{Conflict, Reason};
use crate::auto::lemma::Because;
use crate::auto::literal::{Lit, Var};

/// How far to look for proof that the rest of a clause implies one of its literals.
const MINIMISE_DEPTH: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Unseen,
    /// In the clause, or waiting to be resolved.
    Seen,
    /// Follows from the clause's literals.
    Implied,
    /// Does not.
    Needed,
}

#[derive(Clone)]
pub(super) struct Analysis {
    roles: Vec<Role>,
    touched: Vec<Var>,
    /// The variables whose reasons the clause rests on.
    resolved: Vec<Var>,
    pending: Vec<Lit>,
    /// Averages of the glue of recent clauses, and of many.
    recent_glue: f32,
    usual_glue: f32,
    since_restart: u32,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            roles: vec![Role::Unseen; variables],
            touched: Vec::new(),
            resolved: Vec::new(),
            pending: Vec::new(),
            recent_glue: 0.0,
            usual_glue: 0.0,
            since_restart: 0,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.roles.push(Role::Unseen);
    }

    /// Whether the clauses have lately been worse than usual, which suggests poor early guesses.
    pub(super) fn wants_restart(&mut self) -> bool {
        let is_due =
            self.since_restart >= 40 && self.recent_glue > 1.1 * self.usual_glue || self.since_restart >= 600;
        self.since_restart *= u32::from(!is_due);
        is_due
    }

    fn note_glue(&mut self, glue: u32) {
        self.recent_glue += (glue as f32 - self.recent_glue) / 24.0;
        self.usual_glue += (glue as f32 - self.usual_glue) / 1000.0;
        self.since_restart += 1;
    }

    fn set(&mut self, var: Var, role: Role) {
        self.roles[var] = role;
        self.touched.push(var);
    }

    fn reset(&mut self) {
        self.touched.drain(..).for_each(|var| self.roles[var] = Role::Unseen);
    }
}

impl Learner<'_> {
    /// Learns the clause at the first unique implication point, and jumps back to where it forces a literal.
    pub(super) fn learn_from(&mut self, conflict: Conflict) {
        let level = self.trail.level() as u32;
        let (mut clause, mut open, mut position) = (Vec::new(), 0, self.trail.lits().len());
        self.explain_conflict(conflict);
        let pivot = loop {
            while let Some(lit) = self.analysis.pending.pop() {
                let at = self.trail.entry(lit.var()).level;
                if at > 0 && self.analysis.roles[lit.var()] == Role::Unseen {
                    self.analysis.set(lit.var(), Role::Seen);
                    self.activity.bump(lit.var());
                    if at == level { open += 1 } else { clause.push(lit) }
                }
            }
            let is_seen = |lit: &Lit| self.analysis.roles[lit.var()] == Role::Seen;
            position =
                self.trail.lits()[..position].iter().rposition(is_seen).expect("a conflict has a cause");
            let lit = self.trail.lits()[position];
            open -= 1;
            if open == 0 {
                break !lit;
            }
            self.analysis.resolved.push(lit.var());
            self.explain(self.trail.entry(lit.var()).reason, Some(lit));
        };
        clause.retain(|&lit| !self.is_implied(!lit, 0));
        self.analysis.reset();
        clause.push(pivot);
        clause.sort_by_key(|lit| std::cmp::Reverse(self.trail.entry(lit.var()).level));
        let level_of = |lit: &Lit| self.trail.entry(lit.var()).level;
        let glue = clause.chunk_by(|a, b| level_of(a) == level_of(b)).count() as u32;
        let back_to = clause.get(1).map_or(0, level_of);
        let resolved = std::mem::take(&mut self.analysis.resolved);
        let because = self.lemma(&clause, resolved, conflict);

        self.analysis.note_glue(glue);
        self.activity.decay();
        self.backtrack(back_to as usize);
        if clause.len() == 1 {
            self.book.iter_mut().for_each(|book| book.rely_on(because.clone()));
            self.trail.assign(pivot, Reason::None);
            self.settle();
        } else {
            let reason = Reason::Clause(self.clauses.add(&clause, glue, because));
            self.trail.assign(pivot, reason);
        }
    }

    /// The clause that says which assumptions led to a conflict without any guess.
    pub(super) fn blame_assumptions(&mut self, conflict: Conflict) -> (Vec<Lit>, Because) {
        if self.trail.level() == 0 {
            self.refute(conflict);
            return (Vec::new(), self.refuted.clone().expect("just refuted"));
        }
        let (mut core, mut resolved) = (Vec::new(), Vec::new());
        self.explain_conflict(conflict);
        while let Some(lit) = self.analysis.pending.pop() {
            let entry = *self.trail.entry(lit.var());
            if entry.level > 0 && self.analysis.roles[lit.var()] == Role::Unseen {
                self.analysis.set(lit.var(), Role::Seen);
                if matches!(entry.reason, Reason::None) {
                    core.push(lit);
                } else {
                    resolved.push(lit.var());
                    self.explain(entry.reason, Some(!lit));
                }
            }
        }
        self.analysis.reset();
        let because = self.lemma(&core, resolved, conflict);
        (core, because)
    }

    /// Whether a true literal follows from the opposites of the clause's other literals.
    fn is_implied(&mut self, lit: Lit, depth: u32) -> bool {
        let entry = *self.trail.entry(lit.var());
        match self.analysis.roles[lit.var()] {
            _ if entry.level == 0 => return true,
            Role::Implied => return true,
            Role::Seen if depth > 0 => return true,
            Role::Needed => return false,
            Role::Seen | Role::Unseen => {}
        }
        if matches!(entry.reason, Reason::None) || depth > MINIMISE_DEPTH {
            return false;
        }
        if matches!(entry.reason, Reason::Sum(sum) if self.sums.is_long(sum)) {
            return false;
        }
        let start = self.analysis.pending.len();
        self.explain(entry.reason, Some(lit));
        let is_implied = (start..self.analysis.pending.len())
            .all(|at| self.is_implied(!self.analysis.pending[at], depth + 1));
        self.analysis.pending.truncate(start);
        if is_implied {
            self.analysis.set(lit.var(), Role::Implied);
            self.analysis.resolved.push(lit.var());
        } else if depth > 0 {
            self.analysis.set(lit.var(), Role::Needed);
        }
        is_implied
    }

    fn explain_conflict(&mut self, Conflict { reason, implied }: Conflict) {
        self.explain(reason, implied);
        self.analysis.pending.extend(implied);
    }

    /// Adds the false literals by which a reason implies a literal to those pending.
    fn explain(&mut self, reason: Reason, implied: Option<Lit>) {
        let pending = &mut self.analysis.pending;
        let before = pending.len();
        match reason {
            Reason::None => {}
            Reason::Fact(cause, _) => pending.push(!cause),
            Reason::Clause(clause) => {
                self.clauses.note_use(clause);
                pending.extend(&self.clauses.lits(clause)[1..]);
            }
            Reason::Sum(sum) => self.ticks += self.sums.explain(sum, implied, &self.trail, pending),
            Reason::Loop(at) => {
                pending.extend(self.founded.loops[at as usize].helpers.iter().map(|var| var.is(true)))
            }
        }
        self.ticks += 2 + (pending.len() - before) as u64;
    }

    /// The lemma for a clause, from the reasons of the variables resolved on the way to a conflict.
    pub(super) fn lemma(
        &mut self,
        clause: &[Lit],
        resolved: impl Into<Vec<Var>>,
        conflict: Conflict,
    ) -> Because {
        if self.book.is_none() {
            return Because::Given(Cite::GOAL);
        }
        let mut resolved: Vec<Var> = resolved.into();
        resolved.sort_unstable_by_key(|&var| self.trail.entry(var).position);
        let by = self.grounds(resolved.into_iter(), Some(conflict.reason));
        self.book().clause(&self.numbers, clause, by)
    }

    /// What to cite for these variables' values, in order, and then for a last reason.
    pub(super) fn grounds(&mut self, vars: impl Iterator<Item = Var>, last: Option<Reason>) -> Vec<Because> {
        let mut reasons: Vec<Reason> = vars.map(|var| self.trail.entry(var).reason).chain(last).collect();
        // One look at an inequality forces all that it can.
        reasons.dedup_by(|a, b| match (*a, *b) {
            (Reason::Fact(from, a), Reason::Fact(other, b)) => a == b && from == other,
            (Reason::Sum(a), Reason::Sum(b)) | (Reason::Loop(a), Reason::Loop(b)) => a == b,
            _ => false,
        });
        let mut grounds = Vec::with_capacity(reasons.len());
        grounds.extend(reasons.into_iter().filter_map(|reason| match reason {
            Reason::None => None,
            Reason::Fact(_, cite) => Some(Because::Given(cite)),
            Reason::Clause(clause) => Some(self.clauses.because(clause)),
            Reason::Sum(sum) => Some(self.sums.because(sum)),
            Reason::Loop(at) => {
                let (found, book) = (&mut self.founded.loops[at as usize], self.book.as_ref()?);
                Some(
                    found
                        .because
                        .get_or_insert_with(|| book.first(&self.numbers, found.among.clone(), []))
                        .clone(),
                )
            }
        }));
        grounds
    }
}
