//! Where lemmas are written, with a method for each rule of the checker.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use ahash::HashMap;
use tarstuff_proof::format::{Runs, Step};
use tarstuff_search::Budget;

use super::inequality::Inequality;
use super::ledger::Ledger;
use super::lemma::{Content, Justification, Lemma, Stated};
use crate::sets::UNPOISONED;
use crate::sets::circuit::{Lit, Var};

/// The case in which nothing is supposed.
pub(super) const OUTERMOST: u32 = 0;

/// A place in the proof: a case, and the variables that are fixed in it so far.
///
/// Methods take `numbers`, which says what certificates call each variable.
#[derive(Clone)]
pub(crate) struct ProofLog {
    case: u32,
    latest: Option<Justification>,
    shared: Arc<Shared>,
}

struct Shared {
    first_defined: u32,
    definitions: Mutex<Vec<Stated>>,
    next_case: AtomicU32,
    ledger: Arc<Ledger>,
}

impl ProofLog {
    pub(crate) fn new(first_defined: u32, budget: &Budget) -> Self {
        let shared = Shared {
            first_defined,
            definitions: Mutex::default(),
            next_case: AtomicU32::new(OUTERMOST + 1),
            ledger: Arc::new(Ledger::new(budget)),
        };
        Self { case: OUTERMOST, latest: None, shared: Arc::new(shared) }
    }

    pub(super) fn first_defined(&self) -> u32 {
        self.shared.first_defined
    }

    pub(super) fn latest(&self) -> Option<&Justification> {
        self.latest.as_ref()
    }

    pub(super) fn derive(&self, content: Content, cites: Vec<Justification>) -> Justification {
        let ledger = self.shared.ledger.clone();
        let lemma = Lemma { content, cites, after: self.latest.clone(), case: self.case, ledger };
        lemma.ledger.charge(lemma.bytes());
        Justification::Lemma(Arc::new(lemma))
    }

    /// The place at which nothing is supposed or fixed.
    fn beginning(&self) -> Self {
        Self { case: OUTERMOST, latest: None, shared: self.shared.clone() }
    }

    /// A rule that holds by the shape of the room alone, and so in every case.
    pub(crate) fn rule(&self, step: Step) -> Justification {
        self.beginning().derive(Content::Rule(Box::new(step)), Vec::new())
    }

    /// What the last of these steps yields.
    pub(crate) fn earlier(&self, steps: Vec<Step>) -> Justification {
        self.beginning().derive(Content::Earlier(steps), Vec::new())
    }

    /// If one of `facts` is true, so is a helper of `among`. With no facts, they are `among` itself.
    pub(crate) fn first(&self, numbers: &[u32], among: &[Var], facts: &[Var]) -> Justification {
        self.rule(Step::First { among: runs(numbers, among), facts: runs(numbers, facts) })
    }

    /// One of `any` is true, or else `by` would force a contradiction, in that order.
    pub(crate) fn clause(&self, numbers: &[u32], any: &[Lit], by: Vec<Justification>) -> Justification {
        let signed = |lit: &Lit| {
            let number = numbers[lit.var().index()].cast_signed();
            if lit.is_positive() { number } else { -number }
        };
        self.derive(Content::Clause(any.iter().map(signed).collect()), by)
    }

    /// `gives` holds, as `scale` times its opposite contradicts these multiples of known inequalities.
    pub(crate) fn sum(
        &self,
        numbers: &[u32],
        mut of: Vec<(i64, Justification)>,
        scale: i64,
        gives: &Inequality,
    ) -> Justification {
        debug_assert!(
            scale >= 0 && of.iter().all(|(multiple, _)| *multiple >= 0),
            "a negative multiple would turn its inequality round"
        );
        of.retain(|(multiple, _)| *multiple != 0);
        let (multiples, cites) = of.into_iter().unzip();
        self.derive(Content::Sum { multiples, scale, gives: Box::new(stated(numbers, gives)) }, cites)
    }

    /// These multiples of known inequalities contradict each other.
    pub(crate) fn contradiction(&self, of: Vec<(i64, Justification)>) -> Justification {
        self.sum(&[], of, 0, &Inequality::absurd())
    }

    /// The lemma that fixes what these inequalities force, in this order.
    pub(crate) fn settle(&self, by: Vec<Justification>) -> Justification {
        self.derive(Content::Settle, by)
    }

    /// From here on, what this lemma forces is taken for granted. It must be the last one written here.
    pub(crate) fn rely_on(&mut self, lemma: Justification) {
        self.latest = Some(lemma);
    }

    /// The number of a new variable that is true exactly when this holds.
    pub(crate) fn define(&self, numbers: &[u32], meaning: &Inequality) -> u32 {
        let meaning = stated(numbers, meaning);
        self.shared.ledger.charge(meaning.bytes() as u64);
        let mut definitions = self.definitions();
        let number = self.shared.first_defined + definitions.len() as u32;
        definitions.push(meaning);
        number
    }

    /// What a defined variable means, given the variable of each number.
    pub(crate) fn meaning(&self, number: u32, vars: &HashMap<u32, Var>) -> Inequality {
        let Stated { terms, at_least } = self.definition(number);
        Inequality {
            terms: terms.into_iter().map(|(number, weight)| (vars[&number], weight)).collect(),
            at_least,
        }
    }

    pub(super) fn definition(&self, number: u32) -> Stated {
        self.definitions()[(number - self.shared.first_defined) as usize].clone()
    }

    fn definitions(&self) -> MutexGuard<'_, Vec<Stated>> {
        self.shared.definitions.lock().expect(UNPOISONED)
    }

    /// The log of a new case inside this one, and the supposition to cite in it.
    pub(crate) fn suppose(&self) -> (Self, Justification) {
        let case = self.shared.next_case.fetch_add(1, Relaxed);
        let mut inner = Self { case, ..self.clone() };
        let supposition = inner.derive(Content::Suppose, Vec::new());
        inner.rely_on(supposition.clone());
        (inner, supposition)
    }

    /// The opposite of `supposed` holds, as a case opened here ended in the contradiction `last`.
    pub(crate) fn conclude(
        &self,
        numbers: &[u32],
        supposed: &Inequality,
        last: Justification,
    ) -> Justification {
        let case = last.lemma().expect("a contradiction is always derived").case;
        debug_assert!(case > self.case, "the contradiction lies in a case that was opened from this one");
        self.derive(Content::Conclude { case, supposed: Box::new(stated(numbers, supposed)) }, vec![last])
    }
}

/// Variables as a certificate lists them.
pub(crate) fn runs(numbers: &[u32], vars: &[Var]) -> Runs {
    vars.iter().map(|var| numbers[var.index()]).collect()
}

fn stated(numbers: &[u32], inequality: &Inequality) -> Stated {
    let terms = inequality.terms.iter().map(|&(var, weight)| (numbers[var.index()], weight));
    Stated { terms: terms.collect(), at_least: inequality.at_least }
}
