//! What the engine has proven, as a graph of lemmas. A lemma that nothing rests on any more is freed,
//! so the graph behind a result is already its trimmed proof. The searches know no file format.

use std::sync::Arc;

use tarstuff_proof::format::{Cite, Step};

use super::ledger::Ledger;
use crate::sets::circuit::{Circuit, Var};

/// The allocator's own headers, for all of a lemma's allocations.
const HEADER_BYTES: usize = 64;

/// Why an inequality holds.
#[derive(Clone)]
pub(crate) enum Justification {
    /// A premise, or the meaning of a fact.
    Given(Cite),
    /// Half the meaning of a defined variable: what it needs, or else what suffices for it.
    Defined {
        number: u32,
        needs: bool,
    },
    Lemma(Arc<Lemma>),
}

impl Justification {
    /// Half the meaning of a fact: what it needs.
    pub(crate) fn needs(circuit: &Circuit, fact: Var) -> Self {
        Self::Given(Cite::needs(circuit.numbers[fact]))
    }

    /// The other half: what suffices for it.
    pub(crate) fn suffices(circuit: &Circuit, fact: Var) -> Self {
        Self::Given(Cite::suffices(circuit.numbers[fact]))
    }

    pub(super) fn lemma(&self) -> Option<&Lemma> {
        match self {
            Self::Lemma(lemma) => Some(lemma),
            Self::Given(_) | Self::Defined { .. } => None,
        }
    }
}

pub(crate) struct Lemma {
    pub(super) content: Content,
    pub(super) cites: Vec<Justification>,
    /// The latest lemma whose fixed variables this one takes for granted.
    pub(super) after: Option<Justification>,
    pub(super) case: u32,
    /// Where its bytes go back to.
    pub(super) ledger: Arc<Ledger>,
}

/// An inequality in the numbers that certificates use.
#[derive(Clone)]
pub(super) struct Stated {
    pub(super) terms: Vec<(u32, i64)>,
    pub(super) at_least: i64,
}

pub(super) enum Content {
    /// A step that cites nothing.
    Rule(Box<Step>),
    /// Steps from a checkpoint, which rest on nothing else.
    Earlier(Vec<Step>),
    Clause(Vec<i32>),
    Settle,
    Sum {
        multiples: Vec<i64>,
        scale: i64,
        gives: Box<Stated>,
    },
    /// What is supposed is said only on concluding. Until then it may be strengthened, which spoils no lemma.
    Suppose,
    Conclude {
        case: u32,
        supposed: Box<Stated>,
    },
}

impl Stated {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + heap_bytes(&self.terms)
    }
}

impl Lemma {
    /// The lemmas that it rests on directly.
    pub(super) fn grounds(&self) -> impl Iterator<Item = &Self> {
        self.after.iter().chain(&self.cites).filter_map(Justification::lemma)
    }

    pub(super) fn bytes(&self) -> u64 {
        let step_bytes = |step: &Step| size_of::<Step>() + 8 * step.written_len();
        let content = match &self.content {
            Content::Rule(step) => step_bytes(step),
            Content::Earlier(steps) => steps.iter().map(step_bytes).sum(),
            Content::Clause(any) => heap_bytes(any),
            Content::Sum { multiples, gives, .. } => heap_bytes(multiples) + gives.bytes(),
            Content::Conclude { supposed, .. } => supposed.bytes(),
            Content::Settle | Content::Suppose => 0,
        };
        (HEADER_BYTES + size_of::<Self>() + content + heap_bytes(&self.cites)) as u64
    }

    fn release_grounds(&mut self, orphans: &mut Vec<Justification>) {
        orphans.append(&mut self.cites);
        orphans.extend(self.after.take());
    }
}

fn heap_bytes<T>(items: &Vec<T>) -> usize {
    size_of::<T>() * items.capacity()
}

/// Frees in a loop: chains of lemmas are far deeper than the stack.
impl Drop for Lemma {
    fn drop(&mut self) {
        self.ledger.refund(self.bytes());
        let mut orphans = Vec::new();
        self.release_grounds(&mut orphans);
        while let Some(orphan) = orphans.pop() {
            if let Justification::Lemma(shared) = orphan
                && let Some(mut lemma) = Arc::into_inner(shared)
            {
                lemma.release_grounds(&mut orphans);
            }
        }
    }
}
