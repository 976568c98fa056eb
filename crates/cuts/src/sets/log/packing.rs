//! Packs the lemmas of one open case into plain data, and unpacks them into a case of a later run.
//!
//! What is unpacked is not trusted: a wrong lemma gives a certificate that the checker refuses.

use std::sync::Arc;

use ahash::HashMap;
use serde::{Deserialize, Serialize};
use tarstuff_proof::format::{Cite, Step};

use super::inequality::Inequality;
use super::lemma::{Content, Justification, Lemma, Stated};
use super::proof_log::ProofLog;
use super::row::Row;

/// Far more than a row ever has, and too little for a sum of rows to overflow.
const LARGEST_WEIGHT: u64 = 1 << 16;

/// A [`Justification`], with a lemma by its place in the list.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PackedWhy {
    Given(Cite),
    Defined(u32, bool),
    Supposition,
    #[serde(untagged)]
    Lemma(u32),
}

/// A step, what it cites, and the lemma whose fixed variables it takes for granted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackedLemma(PackedStep, Vec<PackedWhy>, Option<PackedWhy>);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PackedStep {
    Rule(Step),
    Clause(Vec<i32>),
    Settle,
    Sum { multiples: Vec<i64>, scale: i64, terms: Vec<(u32, i64)>, at_least: i64 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackedRow(Inequality, PackedWhy);

#[derive(Default)]
pub(crate) struct Packer {
    /// Each after those that it rests on.
    pub(crate) lemmas: Vec<PackedLemma>,
    places: HashMap<*const Lemma, u32>,
}

impl Packer {
    pub(crate) fn row(&mut self, row: &Row) -> PackedRow {
        PackedRow(row.says.clone(), self.why(&row.why))
    }

    /// What the log takes for granted.
    pub(crate) fn latest(&mut self, log: &ProofLog) -> PackedWhy {
        log.latest().map_or(PackedWhy::Supposition, |latest| self.why(latest))
    }

    pub(crate) fn why(&mut self, why: &Justification) -> PackedWhy {
        // Chains of lemmas are far deeper than the stack.
        let mut stack = Vec::new();
        if let Some(lemma) = why.lemma()
            && self.is_new(lemma)
        {
            stack.push((lemma, lemma.grounds()));
        }
        while let Some((lemma, grounds)) = stack.last_mut() {
            if let Some(ground) = grounds.find(|ground| self.is_new(ground)) {
                stack.push((ground, ground.grounds()));
            } else {
                self.push(lemma);
                stack.pop();
            }
        }
        self.packed(why)
    }

    fn is_new(&self, lemma: &Lemma) -> bool {
        !matches!(lemma.content, Content::Suppose) && !self.places.contains_key(&std::ptr::from_ref(lemma))
    }

    fn packed(&self, why: &Justification) -> PackedWhy {
        match why {
            Justification::Given(cite) => PackedWhy::Given(*cite),
            Justification::Defined { number, needs } => PackedWhy::Defined(*number, *needs),
            Justification::Lemma(lemma) if matches!(lemma.content, Content::Suppose) => {
                PackedWhy::Supposition
            }
            Justification::Lemma(lemma) => PackedWhy::Lemma(self.places[&Arc::as_ptr(lemma)]),
        }
    }

    fn push(&mut self, lemma: &Lemma) {
        let step = match &lemma.content {
            Content::Rule(step) => PackedStep::Rule(Step::clone(step)),
            Content::Clause(any) => PackedStep::Clause(any.clone()),
            Content::Settle => PackedStep::Settle,
            Content::Sum { multiples, scale, gives } => {
                let Stated { terms, at_least } = Stated::clone(gives);
                PackedStep::Sum { multiples: multiples.clone(), scale: *scale, terms, at_least }
            }
            Content::Earlier(_) | Content::Suppose | Content::Conclude { .. } => {
                unreachable!("an open case rests on no other case, and on no bound")
            }
        };
        let cites = lemma.cites.iter().map(|why| self.packed(why)).collect();
        let after = lemma.after.as_ref().map(|why| self.packed(why));
        self.places.insert(lemma, self.lemmas.len() as u32);
        self.lemmas.push(PackedLemma(step, cites, after));
    }
}

/// Each of its methods returns `None` for what names something that does not exist.
pub(crate) struct Unpacker {
    supposition: Justification,
    first_defined: u32,
    /// The new number of each defined variable, by its old one.
    renumbered: HashMap<u32, u32>,
    variables: usize,
    lemmas: Vec<Justification>,
}

impl Unpacker {
    /// Writes the lemmas into the log's case, whose search has so many variables.
    pub(crate) fn new(
        lemmas: &[PackedLemma],
        log: &ProofLog,
        supposition: Justification,
        renumbered: HashMap<u32, u32>,
        variables: usize,
    ) -> Option<Self> {
        let first_defined = log.first_defined();
        let mut unpacker = Self { supposition, first_defined, renumbered, variables, lemmas: Vec::new() };
        for lemma in lemmas {
            let unpacked = unpacker.lemma(lemma, log)?;
            unpacker.lemmas.push(unpacked);
        }
        Some(unpacker)
    }

    pub(crate) fn row(&self, PackedRow(says, why): &PackedRow) -> Option<Row> {
        is_sane(says, self.variables).then_some(Row { says: says.clone(), why: self.why(*why)? })
    }

    pub(crate) fn why(&self, why: PackedWhy) -> Option<Justification> {
        Some(match why {
            PackedWhy::Given(cite) => Justification::Given(cite),
            PackedWhy::Defined(old, needs) => {
                Justification::Defined { number: *self.renumbered.get(&old)?, needs }
            }
            PackedWhy::Supposition => self.supposition.clone(),
            PackedWhy::Lemma(place) => self.lemmas.get(place as usize)?.clone(),
        })
    }

    /// What a lemma may take for granted: the case's supposition, or a lemma after it.
    pub(crate) fn lemma_in_case(&self, why: PackedWhy) -> Option<Justification> {
        self.why(why).filter(|why| why.lemma().is_some())
    }

    fn lemma(&self, PackedLemma(step, cites, after): &PackedLemma, log: &ProofLog) -> Option<Justification> {
        let content = match step {
            PackedStep::Rule(step) => return Some(log.rule(step.clone())),
            PackedStep::Settle => Content::Settle,
            PackedStep::Clause(any) => {
                let literal =
                    |signed: &i32| Some(self.number(signed.unsigned_abs())?.cast_signed() * signed.signum());
                Content::Clause(any.iter().map(literal).collect::<Option<_>>()?)
            }
            PackedStep::Sum { multiples, scale, terms, at_least } => {
                let terms = terms.iter().map(|&(number, weight)| Some((self.number(number)?, weight)));
                let gives = Stated { terms: terms.collect::<Option<_>>()?, at_least: *at_least };
                Content::Sum { multiples: multiples.clone(), scale: *scale, gives: Box::new(gives) }
            }
        };
        let cites = cites.iter().map(|&why| self.why(why)).collect::<Option<_>>()?;
        let mut place = log.clone();
        place.rely_on(self.lemma_in_case((*after)?)?);
        Some(place.derive(content, cites))
    }

    fn number(&self, old: u32) -> Option<u32> {
        if old < self.first_defined { Some(old) } else { self.renumbered.get(&old).copied() }
    }
}

/// Whether a search with so many variables can take an inequality that was read from a file.
pub(crate) fn is_sane(says: &Inequality, variables: usize) -> bool {
    let is_small = |weight: i64| weight.unsigned_abs() <= LARGEST_WEIGHT;
    is_small(says.at_least)
        && says.terms.iter().all(|&(var, weight)| var.index() < variables && is_small(weight))
}
