//! Splits a part into cases where rounds no longer raise its bound, and always works on the weakest.
//!
//! Every play is in one of a split's two cases, so the lower of their bounds holds for both together.

use rayon::prelude::*;
use tarstuff_search::{Budget, Limit};

use super::case::{Case, Proven};
use super::learning::Learning;
use crate::sets::bounds::Gap;
use crate::sets::circuit::Var;
use crate::sets::log::{Inequality, Justification, ProofLog, Row};
use crate::sets::parts::Part;

/// With more cases open than this, they are worked on as they are.
const MOST_OPEN: usize = 200;
/// The checker allows 1,000 cases within each other.
const MOST_DEPTH: usize = 500;
/// Cases are split only while there is memory to spare for so many copies of them.
const SPARE_COPIES: u64 = 4;
/// The node of the whole part.
const ROOT: usize = 0;

pub(crate) struct Tree<'a> {
    part: &'a Part,
    gap: &'a Gap,
    log: ProofLog,
    nodes: Vec<Node>,
    open: Vec<Leaf<'a>>,
    /// The case of the whole part, once it is split. It is kept for what it has learnt.
    split_root: Option<Case<'a>>,
    /// With those of earlier runs.
    pub(crate) rounds: u32,
    pub(crate) conflicts: u64,
}

#[derive(Default)]
struct Node {
    depth: usize,
    proven: Option<Proven>,
    branching: Option<Branching>,
}

struct Branching {
    var: Var,
    /// The node's log when it was split.
    log: ProofLog,
    if_false: usize,
    if_true: usize,
}

/// A case that is still worked on.
struct Leaf<'a> {
    node: usize,
    case: Case<'a>,
}

impl<'a> Tree<'a> {
    pub(crate) fn new(
        part: &'a Part,
        gap: &'a Gap,
        log: &ProofLog,
        landmarks: Vec<Row>,
        learning: Option<&Learning>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let taught = match learning {
            Some(learning) => Case::new(part, gap, log, Vec::new(), budget)?.taught(learning),
            None => None,
        };
        let case = taught.map_or_else(|| Case::new(part, gap, log, landmarks, budget), Ok)?;
        Ok(Self {
            part,
            gap,
            log: log.clone(),
            nodes: vec![Node::default()],
            rounds: case.rounds(),
            open: vec![Leaf { node: ROOT, case }],
            split_root: None,
            conflicts: 0,
        })
    }

    /// Works for one round on each of the weakest cases, and returns the ticks spent.
    pub(crate) fn round(&mut self, budget: &Budget, spare_bytes: u64) -> u64 {
        self.rounds = self.rounds.saturating_add(1);
        let mut weakest = self.take_weakest(rayon::current_num_threads().max(2));
        // A limit shows in the budget, and the bound is raised all the same.
        let ticks = weakest.par_iter_mut().map(|leaf| leaf.case.round(budget).unwrap_or(0)).sum();
        let bytes: u64 = weakest.iter().map(|leaf| leaf.case.bytes()).sum();
        let has_room = SPARE_COPIES * bytes < spare_bytes && self.open.len() < MOST_OPEN;
        for mut leaf in weakest {
            self.conflicts += std::mem::take(&mut leaf.case.cdcl.conflicts);
            self.nodes[leaf.node].proven.clone_from(&leaf.case.proven);
            if leaf.case.is_closed() {
                continue;
            }
            let is_split = has_room && self.branch(&leaf, budget);
            if !is_split {
                self.open.push(leaf);
            } else if leaf.node == ROOT {
                self.split_root = Some(leaf.case);
            }
        }
        self.open.retain(|leaf| !leaf.case.is_closed());
        self.gap.raise(self.bound(ROOT), |bound| {
            let contradiction = self.contradiction(ROOT, bound);
            self.log.conclude(&self.part.circuit.numbers, &self.part.costs_under(bound), contradiction)
        });
        ticks
    }

    /// What the relaxation of the weakest case is worth.
    pub(crate) fn value(&self) -> f32 {
        self.open.iter().map(|leaf| leaf.case.value()).fold(f32::MAX, f32::min)
    }

    /// What holds in all its cases.
    pub(crate) fn learning(&self) -> Option<Learning> {
        let root = self.split_root.as_ref().or(self.open.first().map(|leaf| &leaf.case))?;
        Some(Learning { rounds: self.rounds, ..root.learning() })
    }

    fn take_weakest(&mut self, count: usize) -> Vec<Leaf<'a>> {
        self.open.sort_by(|a, b| b.case.value().total_cmp(&a.case.value()));
        self.open.split_off(self.open.len().saturating_sub(count))
    }

    /// Opens two cases in place of a leaf, if that is due. Returns whether it did.
    fn branch(&mut self, leaf: &Leaf<'a>, budget: &Budget) -> bool {
        let depth = self.nodes[leaf.node].depth + 1;
        if depth >= MOST_DEPTH {
            return false;
        }
        let Some(var) = leaf.case.branching_variable() else { return false };
        let Ok(without) = leaf.case.with(var.is(false), budget) else { return false };
        let Ok(with) = leaf.case.with(var.is(true), budget) else { return false };
        let if_false = self.open_node(without, depth);
        let if_true = self.open_node(with, depth);
        let log = leaf.case.cdcl.log().clone();
        self.nodes[leaf.node].branching = Some(Branching { var, log, if_false, if_true });
        true
    }

    fn open_node(&mut self, case: Case<'a>, depth: usize) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node { depth, ..Node::default() });
        self.open.push(Leaf { node, case });
        node
    }

    fn bound(&self, node: usize) -> u32 {
        let Node { proven, branching, .. } = &self.nodes[node];
        let own = proven.as_ref().map_or(0, |proven| proven.bound);
        let Some(branching) = branching else { return own };
        let by_cases = self.bound(branching.if_false).min(self.bound(branching.if_true));
        own.max(by_cases)
    }

    /// Why no play in a node costs less than `bound`, which is at most the node's bound.
    fn contradiction(&self, node: usize, bound: u32) -> Justification {
        let Node { proven, branching, .. } = &self.nodes[node];
        if let Some(proven) = proven
            && proven.bound >= bound
        {
            return proven.contradiction.clone();
        }
        let Branching { var, log, if_false, if_true } =
            branching.as_ref().expect("a node's bound is its own or that of its cases");
        let rule_out = |value: bool, child: usize| {
            let supposed = Inequality::at_least(1, &[var.is(value)]);
            log.conclude(&self.part.circuit.numbers, &supposed, self.contradiction(child, bound))
        };
        log.clause(&[], &[], vec![rule_out(false, *if_false), rule_out(true, *if_true)])
    }
}
