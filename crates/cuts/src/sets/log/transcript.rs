//! Lays out a graph of lemmas as the steps of a certificate.

use std::sync::Arc;

use ahash::{HashMap, HashMapExt, HashSet, HashSetExt};
use tarstuff_proof::Splice;
use tarstuff_proof::format::{self, Cite, Step};

use super::lemma::{Content, Justification, Lemma, Stated};
use super::proof_log::{OUTERMOST, ProofLog};

/// The steps that lead to the lemma `last`, or with none, to the latest lemma of the log.
pub(crate) fn transcribe(log: &ProofLog, last: Option<&Justification>) -> Vec<Step> {
    let Some(last) = last.or(log.latest()).and_then(Justification::lemma) else { return Vec::new() };
    let mut transcript = Transcript {
        log,
        cases: by_case(last),
        cites: HashMap::new(),
        renumbered: HashMap::new(),
        defined: 0,
        steps: Vec::new(),
    };
    transcript.write_case(OUTERMOST);
    transcript.steps
}

/// The lemmas needed in each case, each after those that it rests on.
fn by_case(last: &Lemma) -> HashMap<u32, Vec<&Lemma>> {
    let mut cases: HashMap<u32, Vec<&Lemma>> = HashMap::new();
    let mut seen = HashSet::new();
    let mut stack = vec![(last, last.grounds())];
    while let Some((lemma, grounds)) = stack.last_mut() {
        if let Some(unseen) = grounds.find(|&ground| seen.insert(std::ptr::from_ref(ground))) {
            stack.push((unseen, unseen.grounds()));
        } else {
            cases.entry(lemma.case).or_default().push(lemma);
            stack.pop();
        }
    }
    cases
}

struct Transcript<'a> {
    log: &'a ProofLog,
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
                // It is written by the lemma that concludes its case.
                Content::Suppose => continue,
                Content::Rule(step) => Step::clone(step),
                Content::Earlier(steps) => self.splice(steps),
                Content::Settle => Step::Settle(self.cite_all(lemma)),
                Content::Clause(any) => {
                    let any = any.iter().map(|&lit| self.literal(lit)).collect();
                    Step::Clause { any, by: self.cite_all(lemma) }
                }
                Content::Sum { multiples, scale, gives } => {
                    let of = multiples.iter().copied().zip(self.cite_all(lemma)).collect();
                    Step::Sum { of, scale: *scale, gives: self.inequality(gives) }
                }
                Content::Conclude { case: inner, supposed } => {
                    let supposition = self.cases[inner][0];
                    debug_assert!(matches!(supposition.content, Content::Suppose));
                    let step = Step::Suppose(self.inequality(supposed));
                    self.push(supposition, step);
                    self.write_case(*inner);
                    Step::Conclude
                }
            };
            self.push(lemma, step);
        }
    }

    /// Writes all but the last of the steps, and returns that.
    fn splice(&mut self, steps: &[Step]) -> Step {
        let splice = Splice {
            first_defined: self.log.first_defined(),
            steps: self.steps.len() as u32,
            defined: self.defined,
        };
        self.steps.extend(steps.iter().map(|step| splice.apply(step)));
        self.defined += steps.iter().filter(|step| matches!(step, Step::Define(_))).count() as u32;
        self.steps.pop().expect("a lemma has a step")
    }

    fn push(&mut self, lemma: &Lemma, step: Step) {
        self.cites.insert(lemma, Cite::step(self.steps.len()));
        self.steps.push(step);
    }

    fn cite_all(&mut self, lemma: &Lemma) -> Vec<Cite> {
        lemma.cites.iter().map(|why| self.cite(why)).collect()
    }

    fn cite(&mut self, why: &Justification) -> Cite {
        match why {
            Justification::Given(cite) => *cite,
            Justification::Defined { number, needs: true } => Cite::needs(self.number(*number)),
            Justification::Defined { number, needs: false } => Cite::suffices(self.number(*number)),
            Justification::Lemma(lemma) => self.cites[&Arc::as_ptr(lemma)],
        }
    }

    fn literal(&mut self, signed: i32) -> i32 {
        self.number(signed.unsigned_abs()).cast_signed() * signed.signum()
    }

    /// A variable's number in the certificate. A defined one is defined on first use.
    fn number(&mut self, number: u32) -> u32 {
        if number < self.log.first_defined() {
            return number;
        }
        if let Some(&known) = self.renumbered.get(&number) {
            return known;
        }
        let meaning = self.inequality(&self.log.definition(number));
        self.steps.push(Step::Define(meaning));
        let new_number = self.log.first_defined() + self.defined;
        self.defined += 1;
        self.renumbered.insert(number, new_number);
        new_number
    }

    /// Certificates group the variables of an inequality by their weights.
    fn inequality(&mut self, stated: &Stated) -> format::Inequality {
        let mut terms: Vec<(i64, u32)> =
            stated.terms.iter().map(|&(number, weight)| (weight, self.number(number))).collect();
        terms.sort_unstable();
        let group = |same: &[(i64, u32)]| {
            let (weight, _) = same[0];
            (weight, same.iter().map(|&(_, number)| number).collect())
        };
        let groups = terms.chunk_by(|a, b| a.0 == b.0).map(group).collect();
        format::Inequality { terms: groups, at_least: stated.at_least }
    }
}
