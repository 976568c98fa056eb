//! A play on a circuit in which any choice can be taken back, with all that rests on it.
//!
//! It is the *delete and rederive* method of deductive databases: what loses its support turns false, and
//! comes back only if an input that is still true holds it up. So no ring of facts ever supports itself.

use tarstuff_proof::format::Fact;

use super::graph::{Circuit, Logic};
use super::lists::Lists;
use super::literal::{Lit, Var};

#[derive(Clone, Copy)]
struct Node {
    /// For an `Any` fact that is true, the index of the input that made it so.
    /// For an `All` fact or a choice, how many inputs are false.
    state: u32,
    /// What it adds to the cost by being true.
    price: i8,
    logic: Logic,
    is_true: bool,
    /// Whether it can have a second true input.
    has_spares: bool,
}

pub(crate) struct Draft<'a> {
    circuit: &'a Circuit,
    takes: Lists<Var>,
    nodes: Vec<Node>,
    cost: i32,
    /// Both, before any choice.
    first_nodes: Vec<Node>,
    first_cost: i32,
    /// The nodes as they were before each change.
    journal: Vec<(Var, Node)>,
    todo: Vec<Var>,
    doubtful: Vec<Var>,
    /// Since the last commit: the choices whose inputs have come true, and those that lost one and were undone.
    pub(crate) opened: Vec<Var>,
    pub(crate) undone: Vec<Var>,
    pub(crate) ticks: u64,
}

/// A moment to which a draft can be rolled back.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    changes: usize,
    cost: i32,
}

impl Mark {
    pub(crate) fn cost(self) -> u32 {
        self.cost.cast_unsigned()
    }
}

impl<'a> Draft<'a> {
    pub(crate) fn new(circuit: &'a Circuit, cost: &[Lit]) -> Self {
        let node = |var: Var| Node {
            state: circuit.inputs(var).len() as u32,
            price: 0,
            logic: circuit.logic[var],
            is_true: false,
            has_spares: !matches!(circuit.facts[var], Fact::Took(..) | Fact::Claimed(_)),
        };
        let mut nodes: Vec<Node> = circuit.vars().map(node).collect();
        for lit in cost {
            nodes[lit.var()].price += if lit.is_positive() { 1 } else { -1 };
        }
        let mut takes = Lists::new();
        for var in circuit.vars() {
            takes.push(circuit.takes(var));
        }
        let first_cost = cost.iter().filter(|lit| !lit.is_positive()).count() as i32;
        Self {
            circuit,
            takes,
            first_nodes: nodes.clone(),
            first_cost,
            nodes,
            cost: first_cost,
            journal: Vec::new(),
            todo: Vec::new(),
            doubtful: Vec::new(),
            opened: Vec::new(),
            undone: Vec::new(),
            ticks: 0,
        }
    }

    /// Takes back every choice.
    pub(crate) fn clear(&mut self) {
        self.nodes.copy_from_slice(&self.first_nodes);
        self.cost = self.first_cost;
        self.commit();
    }

    pub(crate) fn cost(&self) -> u32 {
        self.mark().cost()
    }

    pub(crate) fn is_true(&self, var: Var) -> bool {
        self.nodes[var].is_true
    }

    pub(crate) fn can_make(&self, choice: Var) -> bool {
        let Node { state: awaited, is_true, .. } = self.nodes[choice];
        awaited == 0 && !is_true && !self.takes.get(choice.index()).iter().any(|&taken| self.is_true(taken))
    }

    /// Counts those of these choices as opened that can be made.
    pub(crate) fn reopen(&mut self, choices: &[Var]) {
        self.ticks += choices.len() as u64 / 2;
        for &choice in choices {
            if self.can_make(choice) {
                self.opened.push(choice);
            }
        }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { changes: self.journal.len(), cost: self.cost }
    }

    pub(crate) fn roll_back(&mut self, mark: Mark) {
        self.ticks += (self.journal.len() - mark.changes) as u64 / 4;
        for (var, node) in self.journal.drain(mark.changes..).rev() {
            self.nodes[var] = node;
        }
        self.cost = mark.cost;
    }

    /// Makes every mark so far void.
    pub(crate) fn commit(&mut self) {
        self.ticks += self.journal.len() as u64 / 4;
        self.journal.clear();
        self.opened.clear();
        self.undone.clear();
    }

    pub(crate) fn make(&mut self, choice: Var) {
        debug_assert!(self.can_make(choice));
        self.establish(choice, 0);
    }

    /// Takes back those of these choices that were made, and the choices that cannot do without them.
    /// If those are more than `most`, it returns false, and must be rolled back.
    pub(crate) fn take_back(&mut self, choices: &[Var], most: usize) -> bool {
        for &choice in choices {
            if self.is_true(choice) && !self.retract(choice, most) {
                self.todo.clear();
                self.doubtful.clear();
                return false;
            }
        }
        while let Some(fact) = self.doubtful.pop() {
            if !self.is_true(fact)
                && let Some(spare) = self.circuit.inputs(fact).iter().find(|&&input| self.is_true(input))
            {
                self.establish(fact, spare.index() as u32);
            }
        }
        true
    }

    fn establish(&mut self, first: Var, state: u32) {
        let Self { circuit, nodes, journal, todo, opened, cost, .. } = self;
        journal.push((first, nodes[first]));
        nodes[first].state = state;
        nodes[first].is_true = true;
        todo.push(first);
        while let Some(fact) = todo.pop() {
            *cost += i32::from(nodes[fact].price);
            for &output in circuit.outputs(fact) {
                let node = &mut nodes[output];
                if node.is_true {
                    continue;
                }
                journal.push((output, *node));
                if node.logic == Logic::Any {
                    node.state = fact.index() as u32;
                } else {
                    node.state -= 1;
                    if node.state > 0 {
                        continue;
                    }
                }
                if node.logic == Logic::Choice {
                    opened.push(output);
                } else {
                    node.is_true = true;
                    todo.push(output);
                }
            }
        }
    }

    fn retract(&mut self, choice: Var, most: usize) -> bool {
        let Self { circuit, nodes, journal, todo, doubtful, undone, cost, .. } = self;
        journal.push((choice, nodes[choice]));
        nodes[choice].is_true = false;
        todo.push(choice);
        while let Some(fact) = todo.pop() {
            *cost -= i32::from(nodes[fact].price);
            for &output in circuit.outputs(fact) {
                let node = &mut nodes[output];
                if node.logic == Logic::Any && !(node.is_true && node.state == fact.index() as u32) {
                    continue;
                }
                journal.push((output, *node));
                node.state += 1;
                if !node.is_true {
                    continue;
                }
                node.is_true = false;
                todo.push(output);
                match node.logic {
                    Logic::Choice if undone.len() >= most => return false,
                    Logic::Choice => undone.push(output),
                    Logic::Any if node.has_spares => doubtful.push(output),
                    Logic::Any | Logic::All => {}
                }
            }
        }
        true
    }
}
