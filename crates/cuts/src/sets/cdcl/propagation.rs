//! Draws the conclusions of the trail from every kind of constraint, and explains them afterwards.

use std::sync::Arc;

use tarstuff_proof::format::{Cite, Fact};

use super::clauses::Clauses;
use super::linear::LinearConstraints;
use super::trail::{Conflict, Reason, Trail};
use super::unfounded::UnfoundedSets;
use crate::sets::circuit::{Circuit, Lists, Lit, Logic, Var};
use crate::sets::log::{Justification, ProofLog};

#[derive(Clone)]
pub(super) struct Propagator<'a> {
    circuit: &'a Circuit,
    /// What each literal implies by the meaning of one fact.
    implications: Arc<Lists<(Lit, Cite)>>,
    pub(super) trail: Trail,
    pub(super) clauses: Clauses,
    pub(super) linear: LinearConstraints,
    pub(super) unfounded: UnfoundedSets,
    pub(super) ticks: u64,
}

impl<'a> Propagator<'a> {
    /// Knows the meaning of each fact, and nothing else yet.
    pub(super) fn new(circuit: &'a Circuit) -> Self {
        Self {
            circuit,
            implications: Arc::new(implications(circuit)),
            trail: Trail::new(circuit.len()),
            clauses: long_clauses(circuit),
            linear: LinearConstraints::new(circuit.len()),
            unfounded: UnfoundedSets::new(circuit),
            ticks: 0,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.trail.add_variable();
        self.clauses.add_variable();
        self.linear.add_variable();
    }

    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(lit) = self.trail.next_to_propagate() {
                self.ticks += 4;
                // These go first: they must count every literal that they will later be asked to undo.
                self.linear.propagate(lit, &mut self.trail, &mut self.ticks)?;
                if lit.var().index() < self.circuit.len() {
                    self.propagate_fact(lit)?;
                }
                self.clauses.propagate(lit, &mut self.trail, &mut self.ticks)?;
            }
            let has_news = self.unfounded.propagate(self.circuit, &mut self.trail, &mut self.ticks)?;
            if !has_news {
                return Ok(());
            }
        }
    }

    fn propagate_fact(&mut self, lit: Lit) -> Result<(), Conflict> {
        self.unfounded.notice(lit);
        for &(implied, cite) in self.implications.get(lit.index()) {
            self.trail.imply(implied, Reason::Fact(lit, cite))?;
        }
        if lit.is_positive() {
            self.exclude_rivals(lit.var())?;
        }
        Ok(())
    }

    /// A corner is taken once. With several swords it has too many takers to list their pairs.
    fn exclude_rivals(&mut self, taker: Var) -> Result<(), Conflict> {
        let circuit = self.circuit;
        for taken in circuit.takes(taker) {
            let reason = Reason::Fact(taker.is(true), Cite::suffices(circuit.numbers[taken]));
            for rival in circuit.inputs(taken).iter().filter(|&&rival| rival != taker) {
                self.trail.imply(rival.is(false), reason)?;
            }
        }
        Ok(())
    }

    /// Unassigns the last literal if it stands at `start` or later.
    pub(super) fn pop_to(&mut self, start: usize) -> Option<Lit> {
        let (lit, was_propagated) = self.trail.pop_to(start)?;
        if was_propagated {
            self.linear.undo(lit);
        }
        self.unfounded.release(lit.var());
        Some(lit)
    }

    /// Adds to `out` the false literals by which a reason implies a literal.
    pub(super) fn explain(&mut self, reason: Reason, implied: Option<Lit>, out: &mut Vec<Lit>) {
        let before = out.len();
        match reason {
            Reason::None => {}
            Reason::Fact(cause, _) => out.push(!cause),
            Reason::Clause(clause) => {
                self.clauses.note_use(clause);
                out.extend(&self.clauses.lits(clause)[1..]);
            }
            Reason::Linear(handle) => self.ticks += self.linear.explain(handle, implied, &self.trail, out),
            Reason::Unfounded(set) => out.extend(self.unfounded.helpers(set).iter().map(|var| var.is(true))),
        }
        debug_assert!(out[before..].iter().all(|&lit| self.trail.is_false(lit)), "a reason is a unit clause");
        self.ticks += 2 + (out.len() - before) as u64;
    }

    /// What a lemma must cite to follow these reasons, in order.
    pub(super) fn justify(
        &mut self,
        mut reasons: Vec<Reason>,
        numbers: &[u32],
        log: &ProofLog,
    ) -> Vec<Justification> {
        // One look at an inequality forces all that it can.
        reasons.dedup();
        let mut cited = Vec::with_capacity(reasons.len());
        for reason in reasons {
            cited.push(match reason {
                Reason::None => continue,
                Reason::Fact(_, cite) => Justification::Given(cite),
                Reason::Clause(clause) => self.clauses.why(clause),
                Reason::Linear(handle) => self.linear.why(handle),
                Reason::Unfounded(set) => self.unfounded.why(set, numbers, log),
            });
        }
        cited
    }
}

/// The clauses of two literals that the facts' meanings give, filed under the literal that sets each off.
fn implications(circuit: &Circuit) -> Lists<(Lit, Cite)> {
    let mut filed = Vec::new();
    let mut imply = |from: Var, to: Var, cite: Cite| {
        filed.push((from.is(true).index(), (to.is(true), cite)));
        filed.push((to.is(false).index(), (from.is(false), cite)));
    };
    for var in circuit.vars() {
        let number = circuit.numbers[var];
        // Where the player can walk only matters where a cut or the goal needs it, so it is never forced.
        let is_forced = matches!(circuit.facts[var], Fact::Took(..) | Fact::Claimed(_) | Fact::Entered);
        for &input in circuit.inputs(var) {
            match circuit.logic[var] {
                Logic::All | Logic::Choice => imply(var, input, Cite::needs(number)),
                Logic::Any if is_forced => imply(input, var, Cite::suffices(number)),
                Logic::Any => {}
            }
        }
    }
    Lists::grouped(2 * circuit.len(), &filed)
}

/// An `Any` fact needs one of its inputs, and all the inputs of a `Free` fact suffice for it.
fn long_clauses(circuit: &Circuit) -> Clauses {
    let mut clauses = Clauses::new(circuit.len());
    for var in circuit.vars() {
        let clause = |value: bool| -> Vec<Lit> {
            let inputs = circuit.inputs(var).iter().map(|input| input.is(!value));
            inputs.chain([var.is(value)]).collect()
        };
        if circuit.logic[var] == Logic::Any {
            clauses.add(&clause(false), 0, Justification::needs(circuit, var));
        } else if matches!(circuit.facts[var], Fact::Free(_)) {
            clauses.add(&clause(true), 0, Justification::suffices(circuit, var));
        }
    }
    clauses
}
