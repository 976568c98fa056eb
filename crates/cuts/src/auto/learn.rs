//! Search over sets of cuts that learns a clause from each dead end (conflict-driven clause learning).
//!
//! It branches on "this fact, or never". Every clause follows from those before it by propagation
//! alone, which is how the checker verifies it.

mod activity;
mod analyse;
mod clauses;
mod founded;
mod sums;
mod trail;

use std::sync::Arc;

use tarstuff_proof::format::{Cite, Fact};
use tarstuff_search::Budget;

use self::activity::Activity;
use self::analyse::Analysis;
use self::clauses::Clauses;
use self::founded::Founded;
use self::sums::Sums;
use self::trail::{Conflict, Reason, Trail};
use super::circuit::{Circuit, Logic};
use super::lemma::{Because, Notebook};
use super::literal::{Lists, Lit, Var};
use super::part::Part;
use super::play::{Plan, Play};
use super::row::{Inequality, Row};

/// How a search ended.
pub(super) enum Verdict {
    Found(Plan),
    /// One of these literals, each the opposite of an assumption, is true. With none, there is no play at all.
    Refuted(Vec<Lit>, Because),
    Undecided,
}

#[derive(Clone)]
pub(super) struct Learner<'a> {
    part: &'a Part,
    /// `None` in a search that only looks for plays, and proves nothing.
    book: Option<Notebook>,
    numbers: Vec<u32>,
    /// What each literal implies by the meaning of one fact.
    implied: Arc<Lists<(Lit, Cite)>>,
    trail: Trail,
    clauses: Clauses,
    sums: Sums,
    founded: Founded,
    activity: Activity,
    analysis: Analysis,
    /// The value to try first for each variable.
    pub(super) phases: Vec<bool>,
    /// How much of the trail is settled in the notebook.
    settled: usize,
    refuted: Option<Because>,
    pub(super) dead_ends: u64,
    /// A measure of the work done that is the same on every run.
    pub(super) ticks: u64,
}

/// A moment to which a search can be taken back.
pub(super) struct Mark {
    variables: usize,
    trail: usize,
    clauses: usize,
    sums: usize,
}

impl<'a> Learner<'a> {
    pub(super) fn new(part: &'a Part, book: Option<Notebook>) -> Self {
        let circuit = &part.circuit;
        let mut learner = Self {
            part,
            book,
            numbers: circuit.numbers.clone(),
            implied: Arc::new(implications(circuit)),
            trail: Trail::new(circuit.len()),
            clauses: Clauses::new(circuit.len()),
            sums: Sums::new(circuit.len()),
            founded: Founded::new(circuit),
            activity: Activity::new(circuit.len()),
            analysis: Analysis::new(circuit.len()),
            phases: vec![false; circuit.len()],
            settled: 0,
            refuted: None,
            dead_ends: 0,
            ticks: 0,
        };
        let mut lits = Vec::new();
        for var in circuit.vars() {
            let (value, cite) = match circuit.facts[var] {
                _ if circuit.logic[var] == Logic::Any => (false, Cite::needs(circuit.numbers[var])),
                Fact::Free(_) => (true, Cite::suffices(circuit.numbers[var])),
                _ => continue,
            };
            lits.clear();
            lits.extend(circuit.inputs(var).iter().map(|input| input.is(!value)).chain([var.is(value)]));
            learner.clauses.add(&lits, 0, Because::Given(cite));
        }
        part.required.iter().for_each(|var| learner.fix(var.is(true)));
        part.cap.iter().for_each(|cap| _ = learner.add(&cap.row()));
        learner.settle();
        learner
    }

    /// The notebook, with all that is fixed taken for granted. Panics in a search that proves nothing.
    pub(super) fn book(&self) -> &Notebook {
        self.book.as_ref().expect("only a search with a notebook is asked for lemmas")
    }

    /// What certificates call each variable.
    pub(super) fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// The variable's value, if it is the same in every play that is still possible.
    pub(super) fn fixed(&self, var: Var) -> Option<bool> {
        self.trail.value(var.is(true))
    }

    pub(super) fn bytes(&self) -> u64 {
        (200 * self.numbers.len() + 8 * self.implied.size()) as u64 + self.clauses.bytes() + self.sums.bytes()
    }

    /// Takes a literal as true with no proof: a premise, or a guess in a search that proves nothing.
    pub(super) fn fix(&mut self, lit: Lit) {
        match self.trail.value(lit) {
            None => self.trail.assign(lit, Reason::None),
            Some(true) => {}
            Some(false) => self.refuted = Some(Because::Given(Cite::GOAL)),
        }
    }

    /// Opens a case within the present one, in which this literal is true.
    pub(super) fn suppose(&mut self, lit: Lit) {
        self.book = Some(self.book().suppose().0);
        self.fix(lit);
        self.settle();
    }

    /// A new variable that is true exactly when this holds. The search knows that it is true if so.
    pub(super) fn define(&mut self, meaning: &Inequality) -> Var {
        let var = Var::new(self.numbers.len());
        let number = self.book.as_ref().map_or(0, |book| book.define(&self.numbers, meaning));
        self.numbers.push(number);
        // Variables that `back_to` gave up are used again.
        if self.phases.len() < self.numbers.len() {
            self.phases.push(false);
            self.trail.add_variable();
            self.clauses.add_variable();
            self.sums.add_variable();
            self.activity.add_variable();
            self.analysis.add_variable();
        }
        self.phases[var] = false;
        let highest: i64 = meaning.terms.iter().map(|(_, weight)| weight.max(&0)).sum();
        let terms = meaning.terms.iter().map(|&(var, weight)| (var, -weight));
        let terms = terms.chain([(var, (highest - meaning.at_least + 1).max(0))]).collect();
        let says = Inequality { terms, at_least: 1 - meaning.at_least };
        self.add(&Row { says, because: Because::Defined { number, needs: false } });
        var
    }

    /// Adds an inequality, and returns its handle. Call `settle` before reading what is fixed.
    pub(super) fn add(&mut self, row: &Row) -> usize {
        let (handle, conflict) = self.sums.add(row, &mut self.trail);
        conflict.into_iter().for_each(|conflict| self.refute(conflict));
        handle
    }

    /// Forgets an inequality that a stronger one has replaced.
    pub(super) fn retire(&mut self, handle: usize) {
        self.settle();
        self.sums.retire(handle);
    }

    /// Draws every conclusion that needs no branching.
    pub(super) fn settle(&mut self) {
        if self.refuted.is_none()
            && let Err(conflict) = self.propagate()
        {
            self.refute(conflict);
        }
        self.write_settled();
    }

    fn write_settled(&mut self) {
        let fresh = self.trail.lits()[self.settled..].to_vec();
        self.settled = self.trail.lits().len();
        if self.book.is_some() && !fresh.is_empty() {
            let by = self.grounds(fresh.iter().map(|lit| lit.var()), None);
            self.book.iter_mut().next().expect("checked above").settle(by);
        }
    }

    fn refute(&mut self, conflict: Conflict) {
        if self.refuted.is_none() {
            self.write_settled();
            self.refuted = Some(self.lemma(&[], [], conflict));
        }
    }

    pub(super) fn mark(&mut self) -> Mark {
        self.settle();
        Mark {
            variables: self.numbers.len(),
            trail: self.trail.lits().len(),
            clauses: self.clauses.len(),
            sums: self.sums.len(),
        }
    }

    /// Forgets all that was fixed, added and learnt since the mark, in a search that proves nothing.
    pub(super) fn back_to(&mut self, mark: &Mark) {
        self.unassign_from(mark.trail);
        self.numbers.truncate(mark.variables);
        self.clauses.truncate(mark.clauses);
        self.sums.truncate(mark.sums);
        self.founded.forget_loops();
        (self.settled, self.refuted) = (mark.trail, None);
    }

    /// Looks for a play in which the assumptions hold, for about `effort` ticks. None may be fixed false.
    pub(super) fn solve(&mut self, assumptions: &[Lit], effort: u64, budget: &Budget) -> Verdict {
        self.settle();
        let verdict = self.search(assumptions, self.ticks + effort, budget);
        self.backtrack(0);
        verdict
    }

    fn search(&mut self, assumptions: &[Lit], stop: u64, budget: &Budget) -> Verdict {
        let floor = usize::from(!assumptions.is_empty());
        loop {
            if let Some(because) = &self.refuted {
                return Verdict::Refuted(Vec::new(), because.clone());
            }
            if self.trail.level() < floor {
                if let Some(&lost) = assumptions.iter().find(|&&lit| self.trail.value(lit) == Some(false)) {
                    let because = self.lemma(&[!lost], [], Conflict { reason: Reason::None, implied: None });
                    return Verdict::Refuted(vec![!lost], because);
                }
                self.trail.open_level();
                assumptions.iter().for_each(|&lit| self.fix(lit));
            }
            if let Err(conflict) = self.propagate() {
                self.dead_ends += 1;
                if self.trail.level() == floor {
                    let (core, because) = self.blame_assumptions(conflict);
                    return Verdict::Refuted(core, because);
                }
                self.learn_from(conflict);
                if self.ticks > stop || self.dead_ends.is_multiple_of(16) && budget.exceeded().is_some() {
                    return Verdict::Undecided;
                }
            } else if self.trail.level() > floor && self.analysis.wants_restart() {
                self.backtrack(floor);
                self.clauses.reduce_if_due(&self.trail);
            } else if let Some(var) = self.next_guess() {
                self.trail.open_level();
                self.trail.assign(var.is(self.phases[var]), Reason::None);
            } else {
                let play = Play::of(&self.part.circuit, |choice| self.fixed(choice) == Some(true));
                return Verdict::Found(play.plan(self.part).expect("founded choices can all be made"));
            }
        }
    }

    fn next_guess(&mut self) -> Option<Var> {
        if self.trail.lits().len() == self.phases.len() {
            return None;
        }
        self.activity.most_active(|var| self.trail.value(var.is(true)).is_none())
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        let circuit = &self.part.circuit;
        loop {
            while let Some(lit) = self.trail.next_to_propagate() {
                self.ticks += 4;
                // The sums go first: they must count every literal that they will later be asked to undo.
                self.sums.propagate(lit, &mut self.trail, &mut self.ticks)?;
                if lit.var().index() < circuit.len() {
                    self.founded.notice(lit);
                    for &(implied, cite) in self.implied.get(lit.index()) {
                        self.trail.imply(implied, Reason::Fact(lit, cite))?;
                    }
                    if lit.is_positive() {
                        self.exclude_rivals(lit.var())?;
                    }
                }
                self.clauses.propagate(lit, &mut self.trail, &mut self.ticks)?;
            }
            if !self.founded.propagate(circuit, &mut self.trail, &mut self.ticks)? {
                return Ok(());
            }
        }
    }

    /// A corner is taken once. With several swords it has too many takers to list their pairs.
    fn exclude_rivals(&mut self, taker: Var) -> Result<(), Conflict> {
        let circuit = &self.part.circuit;
        for taken in circuit.takes(taker) {
            let reason = Reason::Fact(taker.is(true), Cite::suffices(circuit.numbers[taken]));
            for rival in circuit.inputs(taken).iter().filter(|&&rival| rival != taker) {
                self.trail.imply(rival.is(false), reason)?;
            }
        }
        Ok(())
    }

    fn backtrack(&mut self, level: usize) {
        if let Some(start) = self.trail.close_levels_above(level) {
            self.unassign_from(start);
            self.founded.forget_loops_from(start);
        }
    }

    fn unassign_from(&mut self, start: usize) {
        while let Some((lit, was_propagated)) = self.trail.pop_to(start) {
            if was_propagated {
                self.sums.undo(lit);
            }
            self.phases[lit.var()] = lit.is_positive();
            self.activity.release(lit.var());
            self.founded.release(lit.var());
        }
    }
}

fn implications(circuit: &Circuit) -> Lists<(Lit, Cite)> {
    let mut filed = Vec::new();
    for var in circuit.vars() {
        let (inputs, number) = (circuit.inputs(var), circuit.numbers[var]);
        let mut imply = |from: Lit, to: Lit, cite| {
            filed.extend([(from.index(), (to, cite)), ((!to).index(), (!from, cite))])
        };
        match circuit.facts[var] {
            _ if circuit.logic[var] != Logic::Any => {
                inputs.iter().for_each(|input| imply(var.is(true), input.is(true), Cite::needs(number)));
            }
            Fact::Took(..) | Fact::Claimed(_) | Fact::Entered => {
                inputs.iter().for_each(|input| imply(input.is(true), var.is(true), Cite::suffices(number)));
            }
            // Where the player can walk only matters where a cut or the goal needs it.
            _ => {}
        }
    }
    Lists::grouped(2 * circuit.len(), &filed)
}
