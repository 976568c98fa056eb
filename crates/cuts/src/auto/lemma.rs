//! What the engine has proven, as a graph of lemmas. A lemma that nothing rests on any more is freed,
//! so the graph behind a result is already its trimmed proof. The searches know no file format.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex};

use tarstuff_proof::format::{Cite, Runs, Step};

use super::literal::{Lit, Var};
use super::row::Inequality;

/// Why an inequality holds.
#[derive(Clone)]
pub(super) enum Because {
    /// A premise, or the meaning of a fact.
    Given(Cite),
    /// Half the meaning of a defined variable: what it needs, or else what suffices for it.
    Defined {
        number: u32,
        needs: bool,
    },
    Lemma(Arc<Lemma>),
}

pub(super) struct Lemma {
    pub(super) content: Content,
    pub(super) cites: Vec<Because>,
    /// The latest lemma whose fixed variables this one takes for granted.
    pub(super) after: Option<Because>,
    pub(super) case: u32,
    shared: Arc<Shared>,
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

struct Shared {
    first_defined: u32,
    definitions: Mutex<Vec<Stated>>,
    cases: AtomicU32,
    bytes: AtomicU64,
}

/// Where new lemmas are written: a case, and the variables that are fixed in it so far.
///
/// Methods take `numbers`, which says what certificates call each variable.
#[derive(Clone)]
pub(super) struct Notebook {
    case: u32,
    latest: Option<Because>,
    shared: Arc<Shared>,
}

impl Notebook {
    pub(super) fn new(first_defined: u32) -> Self {
        let shared =
            Shared { first_defined, definitions: Mutex::default(), cases: 1.into(), bytes: 0.into() };
        Self { case: 0, latest: None, shared: Arc::new(shared) }
    }

    /// The memory held by all lemmas alive.
    pub(super) fn bytes(&self) -> u64 {
        self.shared.bytes.load(Relaxed)
    }

    pub(super) fn first_defined(&self) -> u32 {
        self.shared.first_defined
    }

    pub(super) fn latest(&self) -> Option<&Because> {
        self.latest.as_ref()
    }

    fn write(&self, content: Content, cites: Vec<Because>, after: Option<Because>) -> Because {
        let lemma = Lemma { content, cites, after, case: self.case, shared: self.shared.clone() };
        self.shared.bytes.fetch_add(lemma.bytes(), Relaxed);
        Because::Lemma(Arc::new(lemma))
    }

    fn derive(&self, content: Content, cites: Vec<Because>) -> Because {
        self.write(content, cites, self.latest.clone())
    }

    /// A rule that holds by the shape of the room alone, and so in every case.
    pub(super) fn rule(&self, step: Step) -> Because {
        Self { case: 0, latest: None, shared: self.shared.clone() }
            .derive(Content::Rule(Box::new(step)), Vec::new())
    }

    /// What the last of these steps yields.
    pub(super) fn earlier(&self, steps: Vec<Step>) -> Because {
        Self { case: 0, latest: None, shared: self.shared.clone() }
            .derive(Content::Earlier(steps), Vec::new())
    }

    /// If one of `facts` is true, so is a helper of `among`. With no facts, they are `among` itself.
    pub(super) fn first(
        &self,
        numbers: &[u32],
        among: impl IntoIterator<Item = Var>,
        facts: impl IntoIterator<Item = Var>,
    ) -> Because {
        self.rule(Step::First { among: runs(numbers, among), facts: runs(numbers, facts) })
    }

    /// One of `any` is true, or else `by` would force a contradiction, in that order.
    pub(super) fn clause(&self, numbers: &[u32], any: &[Lit], by: Vec<Because>) -> Because {
        let signed =
            |lit: &Lit| numbers[lit.var().index()].cast_signed() * if lit.is_positive() { 1 } else { -1 };
        self.derive(Content::Clause(any.iter().map(signed).collect()), by)
    }

    /// `gives` holds, as `scale` times its opposite contradicts these multiples of known inequalities.
    pub(super) fn sum(
        &self,
        numbers: &[u32],
        of: Vec<(i64, Because)>,
        scale: i64,
        gives: &Inequality,
    ) -> Because {
        let (multiples, cites) = of.into_iter().filter(|(multiple, _)| *multiple != 0).unzip();
        self.derive(Content::Sum { multiples, scale, gives: Box::new(stated(numbers, gives)) }, cites)
    }

    /// From now on, what these inequalities force, in this order, is taken for granted.
    pub(super) fn settle(&mut self, by: Vec<Because>) {
        self.latest = Some(self.derive(Content::Settle, by));
    }

    /// From now on, what this lemma forces is taken for granted. It must be the last one written here.
    pub(super) fn rely_on(&mut self, lemma: Because) {
        self.latest = Some(lemma);
    }

    /// The number of a new variable that is true exactly when this holds.
    pub(super) fn define(&self, numbers: &[u32], meaning: &Inequality) -> u32 {
        self.shared.bytes.fetch_add(64 + 16 * meaning.terms.len() as u64, Relaxed);
        let mut definitions = self.shared.definitions.lock().expect("no thread panics with the lock held");
        definitions.push(stated(numbers, meaning));
        self.shared.first_defined + definitions.len() as u32 - 1
    }

    pub(super) fn definition(&self, number: u32) -> Stated {
        let definitions = self.shared.definitions.lock().expect("no thread panics with the lock held");
        definitions[(number - self.shared.first_defined) as usize].clone()
    }

    /// A notebook for a new case inside this one, and the supposition to cite in it.
    pub(super) fn suppose(&self) -> (Self, Because) {
        let mut inner = Self { case: self.shared.cases.fetch_add(1, Relaxed), ..self.clone() };
        let supposition = inner.derive(Content::Suppose, Vec::new());
        inner.rely_on(supposition.clone());
        (inner, supposition)
    }

    /// The opposite of `supposed` holds, as a case opened here ended in the contradiction `last`.
    pub(super) fn conclude(&self, numbers: &[u32], supposed: &Inequality, last: Because) -> Because {
        let Because::Lemma(lemma) = &last else { unreachable!("a contradiction is always derived") };
        let content = Content::Conclude { case: lemma.case, supposed: Box::new(stated(numbers, supposed)) };
        self.derive(content, vec![last])
    }
}

pub(super) fn runs(numbers: &[u32], vars: impl IntoIterator<Item = Var>) -> Runs {
    vars.into_iter().map(|var| numbers[var.index()]).collect()
}

fn stated(numbers: &[u32], inequality: &Inequality) -> Stated {
    let terms = inequality.terms.iter().map(|&(var, weight)| (numbers[var.index()], weight));
    Stated { terms: terms.collect(), at_least: inequality.at_least }
}

impl Lemma {
    fn bytes(&self) -> u64 {
        let content = match &self.content {
            Content::Rule(step) => size_of::<Step>() + 8 * step.written_len(),
            Content::Earlier(steps) => {
                steps.iter().map(|step| size_of::<Step>() + 8 * step.written_len()).sum()
            }
            Content::Clause(any) => 4 * any.capacity(),
            Content::Sum { multiples, gives, .. } => 8 * multiples.capacity() + 16 * gives.terms.capacity(),
            Content::Conclude { supposed, .. } => 16 * supposed.terms.capacity(),
            Content::Settle | Content::Suppose => 0,
        };
        // The allocator's own headers come to about 64 bytes.
        (64 + size_of::<Self>() + content + size_of::<Because>() * self.cites.capacity()) as u64
    }
}

/// Frees in a loop: chains of lemmas are far deeper than the stack.
impl Drop for Lemma {
    fn drop(&mut self) {
        self.shared.bytes.fetch_sub(self.bytes(), Relaxed);
        let mut orphans: Vec<Because> = self.cites.drain(..).chain(self.after.take()).collect();
        while let Some(because) = orphans.pop() {
            if let Because::Lemma(lemma) = because
                && let Some(mut lemma) = Arc::into_inner(lemma)
            {
                orphans.append(&mut lemma.cites);
                orphans.extend(lemma.after.take());
            }
        }
    }
}
