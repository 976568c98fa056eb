//! Lays out a graph of lemmas as the steps of a certificate.

use std::sync::Arc;

use ahash::{HashMap, HashMapExt, HashSet, HashSetExt};
use tarstuff_proof::Splice;
use tarstuff_proof::format::{self, Cite, Step};

use super::lemma::{Because, Content, Lemma, Notebook, Stated};

/// The steps that lead to the latest lemma of a notebook.
pub(super) fn transcribe(book: &Notebook) -> Vec<Step> {
    let mut transcript = Transcript {
        book,
        cases: by_case(book),
        cites: HashMap::new(),
        renumbered: HashMap::new(),
        defined: 0,
        steps: Vec::new(),
    };
    transcript.write_case(0);
    transcript.steps
}

/// The lemmas needed in each case, each after those that it rests on.
fn by_case(book: &Notebook) -> HashMap<u32, Vec<&Lemma>> {
    fn lemma(because: &Because) -> Option<&Lemma> {
        if let Because::Lemma(lemma) = because { Some(lemma) } else { None }
    }
    let grounds = |of| {
        let of: &Lemma = of;
        (of, of.after.iter().chain(&of.cites).filter_map(lemma))
    };
    let (mut cases, mut seen) = (HashMap::<u32, Vec<&Lemma>>::new(), HashSet::new());
    let mut stack: Vec<_> = book.latest().and_then(lemma).map(grounds).into_iter().collect();
    while let Some((top, rest)) = stack.last_mut() {
        if let Some(next) = rest.find(|&next| seen.insert(std::ptr::from_ref(next))) {
            stack.push(grounds(next));
        } else {
            cases.entry(top.case).or_default().push(top);
            stack.pop();
        }
    }
    cases
}

struct Transcript<'a> {
    book: &'a Notebook,
    cases: HashMap<u32, Vec<&'a Lemma>>,
    cites: HashMap<*const Lemma, Cite>,
    /// Only the defined variables in use are written, so they get new numbers.
    renumbered: HashMap<u32, u32>,
    defined: u32,
    steps: Vec<Step>,
}

impl Transcript<'_> {
    fn write_case(&mut self, case: u32) {
        for lemma in self.cases.remove(&case).unwrap_or_default() {
            let step = match &lemma.content {
                Content::Suppose => continue,
                Content::Rule(step) => Step::clone(step),
                Content::Earlier(steps) => self.splice(steps),
                Content::Settle => Step::Settle(self.cite_all(lemma)),
                Content::Clause(any) => {
                    let any =
                        any.iter().map(|lit| self.number(lit.unsigned_abs()).cast_signed() * lit.signum());
                    Step::Clause { any: any.collect(), by: self.cite_all(lemma) }
                }
                Content::Sum { multiples, scale, gives } => {
                    let of = multiples.iter().copied().zip(self.cite_all(lemma)).collect();
                    Step::Sum { of, scale: *scale, gives: self.inequality(gives) }
                }
                Content::Conclude { case, supposed } => {
                    let step = Step::Suppose(self.inequality(supposed));
                    self.push(self.cases[case][0], step);
                    self.write_case(*case);
                    Step::Conclude
                }
            };
            self.push(lemma, step);
        }
    }

    /// Writes all but the last of the steps, and returns that.
    fn splice(&mut self, steps: &[Step]) -> Step {
        let (first_defined, defined) = (self.book.first_defined(), self.defined);
        let splice = Splice { first_defined, steps: self.steps.len() as u32, defined };
        self.steps.extend(steps.iter().map(|step| splice.apply(step)));
        self.defined += steps.iter().filter(|step| matches!(step, Step::Define(_))).count() as u32;
        self.steps.pop().expect("a lemma has a step")
    }

    fn push(&mut self, lemma: &Lemma, step: Step) {
        self.cites.insert(lemma, Cite::step(self.steps.len()));
        self.steps.push(step);
    }

    fn cite_all(&mut self, lemma: &Lemma) -> Vec<Cite> {
        let cite = |because: &Because| match *because {
            Because::Given(cite) => cite,
            Because::Defined { number, needs: true } => Cite::needs(self.number(number)),
            Because::Defined { number, needs: false } => Cite::suffices(self.number(number)),
            Because::Lemma(ref lemma) => self.cites[&Arc::as_ptr(lemma)],
        };
        lemma.cites.iter().map(cite).collect()
    }

    /// A variable's number in the certificate. A defined one is defined on first use.
    fn number(&mut self, number: u32) -> u32 {
        if number < self.book.first_defined() {
            return number;
        }
        if !self.renumbered.contains_key(&number) {
            let step = Step::Define(self.inequality(&self.book.definition(number)));
            self.steps.push(step);
            self.renumbered.insert(number, self.book.first_defined() + self.defined);
            self.defined += 1;
        }
        self.renumbered[&number]
    }

    fn inequality(&mut self, stated: &Stated) -> format::Inequality {
        let mut terms: Vec<(i64, u32)> =
            stated.terms.iter().map(|&(number, weight)| (weight, self.number(number))).collect();
        terms.sort_unstable();
        let groups = terms
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|term| term.1).collect()));
        format::Inequality { terms: groups.collect(), at_least: stated.at_least }
    }
}
