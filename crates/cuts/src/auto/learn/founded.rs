//! Rules out rings of cuts that only support each other.
//!
//! In a real play, the first fact of any set to come true has help from outside the set. So when all
//! such helpers are false, the whole set is. To notice this, each fact keeps a *source*: an input that
//! is not false, and that does not itself rest on the fact. The idea is that of answer-set solvers.

use tarstuff_proof::format::Fact;

use super::trail::{Conflict, Reason, Trail};
use crate::auto::circuit::{Circuit, Logic};
use crate::auto::lemma::Because;
use crate::auto::literal::{Lit, Var};

const UNFOUNDED: u32 = u32::MAX;

/// Facts that are false because all their helpers are.
#[derive(Clone)]
pub(super) struct Loop {
    pub(super) among: Vec<Var>,
    pub(super) helpers: Vec<Var>,
    /// Written when first needed.
    pub(super) because: Option<Because>,
    /// The length of the trail when it was found.
    found_at: usize,
}

#[derive(Clone, Copy)]
struct Node {
    /// Higher than the rank of all that it rests on, or `UNFOUNDED`.
    rank: u32,
    source: Var,
    /// Whether a choice or a walk depends on it. No ring passes through the others.
    is_tracked: bool,
    is_queued: bool,
    is_among: bool,
}

#[derive(Clone)]
pub(super) struct Founded {
    nodes: Vec<Node>,
    /// Facts that have turned false since the last check.
    lost: Vec<Var>,
    /// Unfounded `Any` facts that may not be false.
    queue: Vec<Var>,
    stack: Vec<Var>,
    pub(super) loops: Vec<Loop>,
}

impl Founded {
    pub(super) fn new(circuit: &Circuit) -> Self {
        let node = Node {
            rank: UNFOUNDED,
            source: Var::new(0),
            is_tracked: false,
            is_queued: false,
            is_among: false,
        };
        let mut nodes = vec![node; circuit.len()];
        let is_root =
            |&var: &Var| circuit.logic[var] == Logic::Choice || matches!(circuit.facts[var], Fact::Walk(_));
        let mut stack: Vec<Var> = circuit.vars().filter(is_root).collect();
        while let Some(var) = stack.pop() {
            if !std::mem::replace(&mut nodes[var].is_tracked, true) {
                stack.extend(circuit.inputs(var));
            }
        }
        let mut founded = Self { nodes, lost: Vec::new(), queue: Vec::new(), stack, loops: Vec::new() };
        for first in circuit.choices().filter(|&choice| circuit.inputs(choice).is_empty()) {
            founded.nodes[first].rank = 0;
            founded.stack.push(first);
        }
        founded.spread(circuit, &Trail::new(circuit.len()));
        founded
    }

    pub(super) fn notice(&mut self, lit: Lit) {
        if !lit.is_positive() && self.nodes[lit.var()].rank != UNFOUNDED {
            self.lost.push(lit.var());
        }
    }

    /// The variable is open again, and needs a source if it has none.
    pub(super) fn release(&mut self, var: Var) {
        if self.nodes.get(var.index()).is_some_and(|node| node.rank == UNFOUNDED && node.is_tracked) {
            self.enqueue(var);
        }
    }

    pub(super) fn forget_loops_from(&mut self, trail_len: usize) {
        self.loops.truncate(self.loops.partition_point(|found| found.found_at < trail_len));
        self.lost.clear();
    }

    pub(super) fn forget_loops(&mut self) {
        self.forget_loops_from(0);
    }

    /// Finds new sources, and makes one set of facts that has none false. Returns whether there was one.
    pub(super) fn propagate(
        &mut self,
        circuit: &Circuit,
        trail: &mut Trail,
        ticks: &mut u64,
    ) -> Result<bool, Conflict> {
        while let Some(lost) = self.lost.pop() {
            *ticks += self.withdraw(circuit, trail, lost);
        }
        *ticks += 2 * self.queue.len() as u64;
        for at in 0..self.queue.len() {
            let var = self.queue[at];
            if self.nodes[var].rank == UNFOUNDED
                && !trail.is_false(var.is(true))
                && self.find_source(circuit, trail, var, UNFOUNDED)
            {
                self.stack.push(var);
            }
        }
        *ticks += self.spread(circuit, trail);
        self.queue.retain(|&var| {
            let node = &mut self.nodes[var];
            node.is_queued =
                node.rank == UNFOUNDED && circuit.logic[var] == Logic::Any && !trail.is_false(var.is(true));
            node.is_queued
        });
        let is_true = |var: &&Var| trail.value(var.is(true)) == Some(true);
        let Some(&seed) = self.queue.iter().find(is_true).or(self.queue.first()) else { return Ok(false) };
        let found = self.gather(circuit, trail, seed);
        *ticks += 8 * found.among.len() as u64;
        let reason = Reason::Loop(self.loops.len() as u32);
        self.loops.push(found);
        self.loops[self.loops.len() - 1]
            .among
            .iter()
            .try_for_each(|var| trail.imply(var.is(false), reason))?;
        Ok(true)
    }

    fn enqueue(&mut self, var: Var) {
        if !std::mem::replace(&mut self.nodes[var].is_queued, true) {
            self.queue.push(var);
        }
    }

    /// Gives an `Any` fact its lowest input under the rank `below` as its source, if it has one.
    fn find_source(&mut self, circuit: &Circuit, trail: &Trail, var: Var, below: u32) -> bool {
        let usable = circuit.inputs(var).iter().filter(|input| !trail.is_false(input.is(true)));
        match usable.map(|&input| (self.nodes[input].rank, input)).min() {
            Some((rank, source)) if rank < below && circuit.logic[var] == Logic::Any => {
                (self.nodes[var].rank, self.nodes[var].source) = (rank + 1, source);
                true
            }
            _ => false,
        }
    }

    /// Takes away the foundation of all that rests on a false fact, where no lower source can stand in.
    fn withdraw(&mut self, circuit: &Circuit, trail: &Trail, lost: Var) -> u64 {
        let mut ticks = 1;
        let rests_on = |nodes: &Vec<Node>, output: Var, input: Var| {
            nodes[output].rank != UNFOUNDED
                && (circuit.logic[output] != Logic::Any || nodes[output].source == input)
        };
        self.stack.push(lost);
        while let Some(var) = self.stack.pop() {
            for &output in circuit.outputs(var) {
                ticks += 1;
                // A false fact may keep a false source: it is not reopened before the source is.
                let is_excused = var == lost && trail.is_false(output.is(true));
                if is_excused || !rests_on(&self.nodes, output, var) {
                    continue;
                }
                let is_any = circuit.logic[output] == Logic::Any;
                if !(is_any && self.find_source(circuit, trail, output, self.nodes[output].rank)) {
                    self.nodes[output].rank = UNFOUNDED;
                    self.stack.push(output);
                    if is_any {
                        self.enqueue(output);
                    }
                }
            }
        }
        ticks
    }

    /// Founds all that follows from the facts on the stack, nearest first.
    fn spread(&mut self, circuit: &Circuit, trail: &Trail) -> u64 {
        let mut next = 0;
        while let Some(&var) = self.stack.get(next) {
            next += 1;
            for &output in circuit.outputs(var) {
                if self.nodes[output].rank != UNFOUNDED || !self.nodes[output].is_tracked {
                    continue;
                }
                let highest = match circuit.logic[output] {
                    Logic::Any if trail.is_false(var.is(true)) => UNFOUNDED,
                    Logic::Any => self.nodes[var].rank,
                    _ => {
                        circuit.inputs(output).iter().map(|&input| self.nodes[input].rank).max().unwrap_or(0)
                    }
                };
                if highest != UNFOUNDED {
                    (self.nodes[output].rank, self.nodes[output].source) = (highest + 1, var);
                    self.stack.push(output);
                }
            }
        }
        self.stack.clear();
        4 * next as u64
    }

    /// A small set of unfounded facts, the seed first, all of whose helpers are false.
    fn gather(&mut self, circuit: &Circuit, trail: &Trail, seed: Var) -> Loop {
        let (mut among, mut next) = (vec![seed], 0);
        self.nodes[seed].is_among = true;
        while let Some(&var) = among.get(next) {
            next += 1;
            for &input in circuit.inputs(var) {
                if trail.is_false(input.is(true)) || circuit.is_behind(input, &|var| self.nodes[var].is_among)
                {
                    continue;
                }
                let mut cause = input;
                while circuit.logic[cause] != Logic::Any {
                    let unfounded =
                        circuit.inputs(cause).iter().find(|&&input| self.nodes[input].rank == UNFOUNDED);
                    cause = *unfounded.expect("what is neither false nor a source has an unfounded input");
                }
                self.nodes[cause].is_among = true;
                among.push(cause);
            }
        }
        let helpers = circuit.helpers(&among, &|var| self.nodes[var].is_among);
        among.iter().for_each(|&var| self.nodes[var].is_among = false);
        Loop { among, helpers, because: None, found_at: trail.lits().len() }
    }
}
