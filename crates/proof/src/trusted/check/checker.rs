//! Goes through the steps of a proof, and works out what each one yields.

use std::rc::Rc;

use tarstuff_puzzle::Puzzle;

use super::allowance::Allowance;
use super::facts::{Facts, Half};
use super::flaw::{Flaw, MAX_OPEN_CASES};
use super::known::{Known, Moment};
use super::linear::Linear;
use super::premises::{Question, premises};
use super::shapes;
use crate::trusted::format::{Cite, Inequality, Runs, Step};
use crate::trusted::refusal::Refusal;

/// Checks that the steps rule out every play that answers the question with yes.
pub(crate) fn refute(puzzle: &Puzzle, question: Question, steps: &[Step]) -> Result<(), Refusal> {
    let list = if matches!(question, Question::Beats(_)) { "proof" } else { "tie-break" };
    let refusal = |number, rule, flaw: Flaw| Refusal::Step { list, number, rule, cause: flaw.to_string() };
    let facts = Facts::new(puzzle.room());
    let written = steps.iter().map(|step| step.written_len() as u64).sum();
    let mut checker = Checker::new(&facts, Allowance::new(written));
    for (number, premise) in premises(&facts, puzzle.goal(), question).into_iter().enumerate() {
        premise
            .and_then(|premise| checker.accept(premise))
            .map_err(|flaw| refusal(number, "premise", flaw))?;
    }
    for (number, step) in (2..).zip(steps) {
        let yielded = if facts.moves.is_cut_short { Err(Flaw::TooManyMoves) } else { checker.derive(step) };
        yielded
            .and_then(|linear| checker.accept(linear))
            .map_err(|flaw| refusal(number, step.rule(), flaw))?;
    }
    if checker.cases.is_empty() && checker.known.is_contradictory() {
        Ok(())
    } else {
        Err(Refusal::Unfinished(list))
    }
}

/// An open `suppose`, with what to go back to when it is closed.
struct Case {
    opposite: Linear,
    first_step: usize,
    known: Moment,
}

pub(super) struct Checker<'a> {
    facts: &'a Facts<'a>,
    /// What each premise and step yielded; `None` once its case is closed.
    yielded: Vec<Option<Rc<Linear>>>,
    /// Both halves of each variable's meaning, by the negated cite. Those of facts are made on first use.
    meanings: Vec<Option<Rc<Linear>>>,
    known: Known,
    cases: Vec<Case>,
    pub(super) allowance: Allowance,
}

impl<'a> Checker<'a> {
    pub(super) fn new(facts: &'a Facts<'a>, allowance: Allowance) -> Self {
        Self {
            facts,
            yielded: Vec::new(),
            meanings: vec![None; 2 * facts.len()],
            known: Known::new(facts.len()),
            cases: Vec::new(),
            allowance,
        }
    }

    pub(super) fn accept(&mut self, linear: Linear) -> Result<(), Flaw> {
        self.allowance.store(linear.terms().len())?;
        self.known.force(&linear);
        self.yielded.push(Some(Rc::new(linear)));
        Ok(())
    }

    pub(super) fn derive(&mut self, step: &Step) -> Result<Linear, Flaw> {
        match step {
            Step::First { among, facts } => {
                let among = self.variables(among)?;
                let behind = self.variables(facts)?;
                self.allowance.work(self.input_count(&among) + self.input_count(&behind))?;
                shapes::first(self.facts, &among, if behind.is_empty() { &among } else { &behind })
            }
            Step::Count { corners, light, dark } => {
                shapes::count(self.facts, &self.variables(corners)?, *light, *dark)
            }
            Step::Cover { corners, light } => shapes::cover(self.facts, &self.variables(corners)?, *light),
            Step::Sum { of, scale, gives } => self.sum(of, *scale, gives),
            Step::Clause { any, by } => self.clause(any, by),
            Step::Settle(by) => {
                self.force(by)?;
                Linear::new(Vec::new(), 0)
            }
            Step::Define(meaning) => self.define(meaning),
            Step::Suppose(case) => self.suppose(case),
            Step::Conclude => self.conclude(),
        }
    }

    /// With extras, a fact can have hundreds of inputs.
    fn input_count(&self, facts: &[u32]) -> usize {
        facts.iter().filter_map(|&fact| self.facts.gate(fact)).map(|gate| gate.inputs.len()).sum()
    }

    fn sum(&mut self, of: &[(i64, Cite)], scale: i64, gives: &Inequality) -> Result<Linear, Flaw> {
        let gives = self.linear(gives)?;
        let mut parts = vec![(scale, Rc::new(gives.opposite()?))];
        for &(multiple, cite) in of {
            parts.push((multiple, self.cited(cite)?));
        }
        self.allowance.has_room_for(parts.iter().map(|(_, part)| part.terms().len() as u64).sum())?;
        let spare = self.known.spare(&Linear::sum(&parts)?);
        if spare < 0 || self.known.is_contradictory() { Ok(gives) } else { Err(Flaw::Spare(spare)) }
    }

    fn clause(&mut self, any: &[i32], by: &[Cite]) -> Result<Linear, Flaw> {
        let mut terms = Vec::new();
        for literal in any {
            terms.push((self.variable(literal.unsigned_abs())?, literal.signum().into()));
        }
        let negated = any.iter().filter(|literal| literal.is_negative()).count() as i64;
        let clause = Linear::new(terms, 1 - negated)?;
        let before = self.known.moment();
        self.known.force(&clause.opposite()?);
        self.force(by)?;
        if self.known.back_to(before) { Ok(clause) } else { Err(Flaw::NotForced) }
    }

    fn force(&mut self, by: &[Cite]) -> Result<(), Flaw> {
        for &cite in by {
            let linear = self.cited(cite)?;
            self.known.force(&linear);
        }
        Ok(())
    }

    fn define(&mut self, meaning: &Inequality) -> Result<Linear, Flaw> {
        let meaning = self.linear(meaning)?;
        let variable = self.known.add_variable();
        let needs = meaning.unless(variable, false)?;
        let suffices = meaning.opposite()?.unless(variable, true)?;
        self.allowance.store(needs.terms().len() + suffices.terms().len())?;
        self.meanings.extend([needs.clone(), suffices].map(|half| Some(Rc::new(half))));
        Ok(needs)
    }

    fn suppose(&mut self, case: &Inequality) -> Result<Linear, Flaw> {
        if self.cases.len() == MAX_OPEN_CASES {
            return Err(Flaw::TooDeep);
        }
        let case = self.linear(case)?;
        self.allowance.store(case.terms().len())?;
        self.cases.push(Case {
            opposite: case.opposite()?,
            first_step: self.yielded.len(),
            known: self.known.moment(),
        });
        Ok(case)
    }

    fn conclude(&mut self) -> Result<Linear, Flaw> {
        let case = self.cases.pop().ok_or(Flaw::NoCase)?;
        self.yielded[case.first_step..].fill(None);
        if self.known.back_to(case.known) { Ok(case.opposite) } else { Err(Flaw::CaseStands) }
    }

    fn cited(&mut self, Cite(cite): Cite) -> Result<Rc<Linear>, Flaw> {
        let index = cite.unsigned_abs() as usize;
        let linear = if cite >= 0 {
            self.yielded.get(index).cloned().flatten().ok_or(Flaw::BadCite(cite))?
        } else {
            let variable = self.variable(cite.unsigned_abs() / 2)?;
            let half = if index.is_multiple_of(2) { Half::Needs } else { Half::Suffices };
            match &mut self.meanings[index] {
                Some(meaning) => meaning.clone(),
                unmade => unmade.insert(Rc::new(self.facts.meaning(variable, half)?)).clone(),
            }
        };
        self.allowance.work(linear.terms().len())?;
        Ok(linear)
    }

    fn linear(&mut self, inequality: &Inequality) -> Result<Linear, Flaw> {
        let mut terms = Vec::new();
        for (weight, runs) in &inequality.terms {
            terms.extend(self.variables(runs)?.into_iter().map(|variable| (variable, *weight)));
            self.allowance.has_room_for(terms.len() as u64)?;
        }
        Linear::new(terms, inequality.at_least)
    }

    fn variables(&mut self, runs: &Runs) -> Result<Vec<u32>, Flaw> {
        let mut variables = Vec::new();
        for run in runs.runs().ok_or(Flaw::Unordered)? {
            self.variable(*run.end())?;
            variables.extend(run);
        }
        // A listed fact costs a look at each of its inputs, which is dearer than a term.
        self.allowance.work(16 * variables.len())?;
        Ok(variables)
    }

    fn variable(&self, number: u32) -> Result<u32, Flaw> {
        if (1..self.known.variables()).contains(&number) { Ok(number) } else { Err(Flaw::NoVariable(number)) }
    }
}
