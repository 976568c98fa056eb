//! Splits a part into cases where rounds no longer raise its bound, and always works on the weakest.
//!
//! Every play is in one of a split's two cases, so the lower of their bounds holds for both together.

use rayon::prelude::*;
use tarstuff_search::Budget;

use super::case::Case;
use super::lemma::{Because, Notebook};
use super::literal::Var;
use super::part::Part;
use super::row::{Inequality, Row};
use super::standing::Standing;

/// With more cases open than this, they are worked on as they are.
const MOST_OPEN: usize = 200;
/// The checker allows 1,000 cases within each other.
const MOST_DEPTH: usize = 500;

pub(super) struct Prover<'a> {
    part: &'a Part,
    standing: &'a Standing,
    book: Notebook,
    /// The first is the whole part.
    nodes: Vec<Node>,
    open: Vec<(usize, Case<'a>)>,
    pub(super) dead_ends: u64,
}

#[derive(Default)]
struct Node {
    depth: usize,
    proven: Option<(u32, Because)>,
    /// The fact that it was split on, its notebook then, and the first of its two cases.
    split: Option<(Var, Notebook, usize)>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(part: &'a Part, standing: &'a Standing, book: &Notebook, landmarks: Vec<Row>) -> Self {
        let whole = Case::new(part, standing, book.suppose(), landmarks);
        Self {
            part,
            standing,
            book: book.clone(),
            nodes: vec![Node::default()],
            open: vec![(0, whole)],
            dead_ends: 0,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.open.iter().map(|(_, case)| case.bytes()).sum()
    }

    /// Works for one round on each of the weakest cases, and returns the ticks spent.
    pub(super) fn round(&mut self, budget: &Budget, spare_bytes: u64) -> u64 {
        self.open.sort_by(|(_, a), (_, b)| b.value().total_cmp(&a.value()));
        let mut chosen =
            self.open.split_off(self.open.len().saturating_sub(rayon::current_num_threads().max(2)));
        let ticks = chosen.par_iter_mut().map(|(_, case)| case.round(budget)).sum();
        let has_room = 4 * chosen.iter().map(|(_, case)| case.bytes()).sum::<u64>() < spare_bytes
            && self.open.len() < MOST_OPEN;
        for (at, mut case) in chosen {
            self.dead_ends += std::mem::take(&mut case.learner.dead_ends);
            self.nodes[at].proven.clone_from(&case.proven);
            let depth = self.nodes[at].depth + 1;
            match case.split_point().filter(|_| has_room && depth < MOST_DEPTH) {
                _ if case.is_closed() => {}
                None => self.open.push((at, case)),
                Some(var) => {
                    self.nodes[at].split = Some((var, case.learner.book().clone(), self.nodes.len()));
                    for value in [false, true] {
                        self.open.push((self.nodes.len(), case.with(var.is(value))));
                        self.nodes.push(Node { depth, ..Node::default() });
                    }
                }
            }
        }
        self.open.retain(|(_, case)| !case.is_closed());
        self.standing.raise(self.bound(0), |bound| {
            let supposed = Inequality::at_most(i64::from(bound) - 1, &self.part.cost);
            self.book.conclude(&self.part.circuit.numbers, &supposed, self.contradiction(0, bound))
        });
        ticks
    }

    fn bound(&self, at: usize) -> u32 {
        let Node { proven, split, .. } = &self.nodes[at];
        let by_cases =
            split.as_ref().map_or(0, |&(_, _, first)| self.bound(first).min(self.bound(first + 1)));
        proven.as_ref().map_or(0, |(bound, _)| *bound).max(by_cases)
    }

    /// Why no play in a node costs less than `bound`, which is at most the node's bound.
    fn contradiction(&self, at: usize, bound: u32) -> Because {
        match &self.nodes[at] {
            Node { proven: Some((proven, because)), .. } if *proven >= bound => because.clone(),
            Node { split: Some((var, book, first)), .. } => {
                let ruled_out = [false, true].map(|value| {
                    let (supposed, last) = (
                        Inequality::at_least(1, &[var.is(value)]),
                        self.contradiction(first + usize::from(value), bound),
                    );
                    book.conclude(&self.part.circuit.numbers, &supposed, last)
                });
                book.clause(&[], &[], ruled_out.into())
            }
            _ => unreachable!("a node's bound is its own or that of its cases"),
        }
    }
}
