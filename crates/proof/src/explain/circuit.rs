//! The facts of a part, wired up to answer one question fast: what could still come true without certain cuts,
//! if no other cut spoilt any?

use std::cell::Cell;
use std::collections::{HashMap, VecDeque};

use tarstuff_puzzle::{Corner, Square};

use super::narrow::Part;
use crate::trusted::check::{Facts, Logic};
use crate::trusted::format::Fact;
use crate::trusted::rules::masked;

/// A cut in one shape.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Cut {
    pub(super) square: Square,
    pub(super) knots: Vec<Corner>,
}

#[derive(Default)]
struct Node {
    inputs: Vec<usize>,
    outputs: Vec<usize>,
    /// Whether it waits for all its inputs, and not just for one.
    needs_all: bool,
    /// Whether it says that the player has a place from which to make a cut.
    is_stand: bool,
    cut: Option<Cut>,
}

/// Only for a room without extras.
pub(super) struct Circuit {
    nodes: Vec<Node>,
    /// The node of each wanted square.
    wanted: HashMap<Square, usize>,
    undone: HashMap<Corner, usize>,
    /// The nodes visited so far.
    work: Cell<usize>,
}

/// For each node that can come true, the input that it waited for last. One that waits for none names itself.
pub(super) struct Reached(Vec<Option<usize>>);

/// Something that a play must bring about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Wanted(Square),
    Undone(Corner),
}

/// Gives each fact a node, in the order in which they are first asked for.
struct Numbering {
    /// The fact of each node.
    facts: Vec<u32>,
    /// The node of each fact that has one.
    nodes: Vec<Option<u32>>,
}

impl Numbering {
    fn node(&mut self, fact: u32) -> usize {
        let node = self.nodes[fact as usize].get_or_insert_with(|| {
            self.facts.push(fact);
            self.facts.len() as u32 - 1
        });
        *node as usize
    }
}

impl Node {
    /// How many of its inputs must come true.
    fn awaited(&self) -> usize {
        if self.needs_all { self.inputs.len() } else { 1 }
    }

    /// The node of a fact, still without its outputs.
    fn new(number: u32, facts: &Facts, numbering: &mut Numbering) -> Self {
        let gate = facts.gate(number).expect("inputs are facts");
        let fact = Fact::from_number(number, facts.room);
        // A wanted square with no tarstuff is free from the start, though the checker's fact is never true.
        let is_bare = matches!(fact, Some(Fact::Free(square)) if facts.room.kind(square).is_none());
        let cut = match fact {
            Some(Fact::Cut(square, mask)) => {
                Some(Cut { square, knots: masked(square.corners(), mask).collect() })
            }
            _ => None,
        };
        Self {
            inputs: gate.inputs.iter().map(|&input| numbering.node(input)).collect(),
            outputs: Vec::new(),
            needs_all: is_bare || matches!(gate.logic, Logic::All | Logic::Choice),
            is_stand: matches!(fact, Some(Fact::Stand(..))),
            cut,
        }
    }
}

impl Circuit {
    pub(super) fn new(part: &Part) -> Self {
        let room = &part.room;
        let facts = Facts::new(room);
        let mut numbering = Numbering { facts: Vec::new(), nodes: vec![None; facts.len()] };
        let mut wanted = HashMap::new();
        for &square in &part.wanted {
            let fact = if part.is_to_reach { facts.walk(square) } else { Fact::Free(square) };
            wanted.insert(square, numbering.node(facts.number(fact)));
        }
        let mut undone = HashMap::new();
        for knot in room.squares().map(Corner).filter(|&corner| room.encloses(corner)) {
            undone.insert(knot, numbering.node(facts.number(Fact::gone(knot))));
        }
        let mut nodes: Vec<Node> = Vec::new();
        while let Some(&number) = numbering.facts.get(nodes.len()) {
            nodes.push(Node::new(number, &facts, &mut numbering));
        }
        for at in 0..nodes.len() {
            for input in nodes[at].inputs.clone() {
                nodes[input].outputs.push(at);
            }
        }
        Self { nodes, wanted, undone, work: Cell::new(0) }
    }

    pub(super) fn work(&self) -> usize {
        self.work.get()
    }

    pub(super) fn reach(&self, is_barred: &dyn Fn(&Cut) -> bool) -> Reached {
        self.spread(Node::awaited, is_barred)
    }

    /// The same, as if the sword could get anywhere.
    pub(super) fn reach_anywhere(&self, is_barred: &dyn Fn(&Cut) -> bool) -> Reached {
        self.spread(|node| if node.is_stand { 0 } else { node.awaited() }, is_barred)
    }

    fn spread(&self, awaited: impl Fn(&Node) -> usize, is_barred: &dyn Fn(&Cut) -> bool) -> Reached {
        self.work.set(self.work() + self.nodes.len());
        let mut waiting: Vec<usize> = self.nodes.iter().map(awaited).collect();
        let mut reached = vec![None; self.nodes.len()];
        let mut ready: Vec<(usize, usize)> =
            (0..waiting.len()).filter(|&at| waiting[at] == 0).map(|at| (at, at)).collect();
        let mut next = 0;
        while let Some(&(at, after)) = ready.get(next) {
            next += 1;
            if self.nodes[at].cut.as_ref().is_some_and(is_barred) {
                continue;
            }
            reached[at] = Some(after);
            for &output in &self.nodes[at].outputs {
                if waiting[output] == 1 {
                    ready.push((output, at));
                }
                waiting[output] = waiting[output].saturating_sub(1);
            }
        }
        Reached(reached)
    }

    pub(super) fn is_met(&self, need: Need, reached: &Reached) -> bool {
        reached.0[self.node_of(need)].is_some()
    }

    /// The cuts that could still be made.
    pub(super) fn cuts<'a>(&'a self, reached: &'a Reached) -> impl Iterator<Item = &'a Cut> {
        self.nodes.iter().zip(&reached.0).filter_map(|(node, after)| after.and(node.cut.as_ref()))
    }

    /// The cuts that could still undo this knot.
    pub(super) fn takers(&self, knot: Corner, reached: &Reached) -> Vec<&Cut> {
        let inputs = self.undone.get(&knot).into_iter().flat_map(|&at| &self.nodes[at].inputs);
        inputs.filter(|&&at| reached.0[at].is_some()).filter_map(|&at| self.nodes[at].cut.as_ref()).collect()
    }

    /// The cuts of one way to meet these needs. A cut that cannot be avoided is among them.
    pub(super) fn relaxed_plan(&self, needs: &[Need], reached: &Reached) -> Vec<&Cut> {
        let supports = |at: usize| match &self.nodes[at] {
            node if node.needs_all => node.inputs.clone(),
            _ => Vec::from_iter(reached.0[at]),
        };
        self.behind(needs, supports).into_iter().filter_map(|at| self.nodes[at].cut.as_ref()).collect()
    }

    /// The barred cuts that would be ready, and that lie on a way to this unmet need.
    pub(super) fn missed(&self, need: Need, reached: &Reached) -> Vec<&Cut> {
        let is_unmet = |at: &usize| reached.0[*at].is_none();
        let unmet_inputs =
            |at: usize| self.nodes[at].inputs.iter().copied().filter(is_unmet).collect::<Vec<_>>();
        let ready = self.behind(&[need], unmet_inputs).into_iter().filter(|&at| unmet_inputs(at).is_empty());
        ready.filter_map(|at| self.nodes[at].cut.as_ref()).collect()
    }

    /// The nodes that `follow` leads to from these needs, the nearest first.
    fn behind(&self, needs: &[Need], follow: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
        let mut is_found = vec![false; self.nodes.len()];
        let mut found = Vec::new();
        let mut todo: VecDeque<usize> = needs.iter().map(|&need| self.node_of(need)).collect();
        while let Some(at) = todo.pop_front() {
            if !std::mem::replace(&mut is_found[at], true) {
                found.push(at);
                todo.extend(follow(at));
            }
        }
        found
    }

    fn node_of(&self, need: Need) -> usize {
        match need {
            Need::Wanted(square) => self.wanted[&square],
            Need::Undone(knot) => self.undone[&knot],
        }
    }
}
