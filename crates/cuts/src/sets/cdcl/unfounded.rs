//! Rules out unfounded sets: rings of cuts that only support each other.
//!
//! In a real play, the first fact of any set to come true has help from outside the set. So when all
//! such helpers are false, the whole set is. To notice this, each fact keeps a *source*: an input that
//! is not false, and that does not itself rest on the fact. The idea is that of answer-set solvers.

use tarstuff_proof::format::Fact;

use super::trail::{Conflict, Reason, Trail};
use crate::sets::circuit::{Circuit, Lit, Logic, Var};
use crate::sets::log::{Justification, ProofLog};

const UNFOUNDED: u32 = u32::MAX;

/// Facts that are false because all their helpers are.
#[derive(Clone)]
struct UnfoundedSet {
    among: Vec<Var>,
    helpers: Vec<Var>,
    /// Written when first needed.
    why: Option<Justification>,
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
    /// Whether it is in the set being gathered.
    is_among: bool,
}

impl Node {
    const UNTRACKED: Self =
        Self { rank: UNFOUNDED, source: Var::new(0), is_tracked: false, is_queued: false, is_among: false };

    fn is_founded(self) -> bool {
        self.rank != UNFOUNDED
    }

    fn needs_source(self) -> bool {
        self.is_tracked && !self.is_founded()
    }
}

#[derive(Clone)]
pub(super) struct UnfoundedSets {
    nodes: Vec<Node>,
    /// Facts that have turned false since the last check.
    lost: Vec<Var>,
    /// Unfounded `Any` facts that may not be false.
    queue: Vec<Var>,
    /// Facts whose outputs are still to hear that they have gained or lost their foundation.
    changed: Vec<Var>,
    /// Those that are reasons on the trail.
    sets: Vec<UnfoundedSet>,
}

impl UnfoundedSets {
    pub(super) fn new(circuit: &Circuit) -> Self {
        let mut nodes = vec![Node::UNTRACKED; circuit.len()];
        let is_choice_or_walk =
            |&var: &Var| circuit.logic[var] == Logic::Choice || matches!(circuit.facts[var], Fact::Walk(_));
        let mut todo: Vec<Var> = circuit.vars().filter(is_choice_or_walk).collect();
        while let Some(var) = todo.pop() {
            if !nodes[var].is_tracked {
                nodes[var].is_tracked = true;
                todo.extend(circuit.inputs(var));
            }
        }
        let changed: Vec<Var> = circuit.first_choices().collect();
        for &first in &changed {
            nodes[first].rank = 0;
        }
        let mut checker = Self { nodes, lost: Vec::new(), queue: Vec::new(), changed, sets: Vec::new() };
        checker.spread(circuit, &Trail::new(circuit.len()));
        checker
    }

    pub(super) fn helpers(&self, set: u32) -> &[Var] {
        &self.sets[set as usize].helpers
    }

    pub(super) fn why(&mut self, set: u32, numbers: &[u32], log: &ProofLog) -> Justification {
        let set = &mut self.sets[set as usize];
        set.why.get_or_insert_with(|| log.first(numbers, &set.among, &[])).clone()
    }

    /// Hears that a literal about a fact has come true.
    pub(super) fn notice(&mut self, lit: Lit) {
        if !lit.is_positive() && self.nodes[lit.var()].is_founded() {
            self.lost.push(lit.var());
        }
    }

    /// The variable is open again, and needs a source if it has none.
    pub(super) fn release(&mut self, var: Var) {
        if self.nodes.get(var.index()).is_some_and(|node| node.needs_source()) {
            self.enqueue(var);
        }
    }

    /// Forgets the sets that were found since the trail was this long.
    pub(super) fn forget_from(&mut self, trail_len: usize) {
        let kept = self.sets.partition_point(|set| set.found_at < trail_len);
        self.sets.truncate(kept);
        self.lost.clear();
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
        *ticks += self.find_sources(circuit, trail);
        // A fact that is true gives a conflict at once.
        let true_one = self.queue.iter().find(|var| trail.is_true(var.is(true)));
        let Some(&seed) = true_one.or(self.queue.first()) else { return Ok(false) };
        let set = self.gather(circuit, trail, seed);
        *ticks += 8 * set.among.len() as u64;
        let handle = self.sets.len();
        self.sets.push(set);
        for var in &self.sets[handle].among {
            trail.imply(var.is(false), Reason::Unfounded(handle as u32))?;
        }
        Ok(true)
    }

    /// Founds what it can of the queue, and leaves the rest there. Returns the ticks spent.
    fn find_sources(&mut self, circuit: &Circuit, trail: &Trail) -> u64 {
        let mut ticks = 2 * self.queue.len() as u64;
        for at in 0..self.queue.len() {
            let var = self.queue[at];
            if self.wants_source(circuit, trail, var) && self.find_source(circuit, trail, var, UNFOUNDED) {
                self.changed.push(var);
            }
        }
        ticks += self.spread(circuit, trail);
        let mut queue = std::mem::take(&mut self.queue);
        queue.retain(|&var| {
            let stays = self.wants_source(circuit, trail, var);
            self.nodes[var].is_queued = stays;
            stays
        });
        self.queue = queue;
        ticks
    }

    fn wants_source(&self, circuit: &Circuit, trail: &Trail, var: Var) -> bool {
        !self.nodes[var].is_founded() && circuit.logic[var] == Logic::Any && !trail.is_ruled_out(var)
    }

    fn enqueue(&mut self, var: Var) {
        if !self.nodes[var].is_queued {
            self.nodes[var].is_queued = true;
            self.queue.push(var);
        }
    }

    fn found_on(&mut self, var: Var, source: Var, rank_below: u32) {
        self.nodes[var].rank = rank_below + 1;
        self.nodes[var].source = source;
    }

    /// Gives an `Any` fact its lowest input as its source, if that ranks under `below`.
    fn find_source(&mut self, circuit: &Circuit, trail: &Trail, var: Var, below: u32) -> bool {
        let usable = circuit.inputs(var).iter().filter(|&&input| !trail.is_ruled_out(input));
        match usable.map(|&input| (self.nodes[input].rank, input)).min() {
            Some((rank, source)) if rank < below => {
                self.found_on(var, source, rank);
                true
            }
            _ => false,
        }
    }

    /// Takes away the foundation of all that rests on a false fact, where no lower source can stand in.
    fn withdraw(&mut self, circuit: &Circuit, trail: &Trail, lost: Var) -> u64 {
        let mut ticks = 1;
        self.changed.push(lost);
        while let Some(var) = self.changed.pop() {
            for &output in circuit.outputs(var) {
                ticks += 1;
                let node = self.nodes[output];
                let is_any = circuit.logic[output] == Logic::Any;
                let rests_on_it = node.is_founded() && (!is_any || node.source == var);
                // A false fact may keep a false source: it is not reopened before the source is.
                if !rests_on_it || (var == lost && trail.is_ruled_out(output)) {
                    continue;
                }
                if is_any && self.find_source(circuit, trail, output, node.rank) {
                    continue;
                }
                self.nodes[output].rank = UNFOUNDED;
                self.changed.push(output);
                if is_any {
                    self.enqueue(output);
                }
            }
        }
        ticks
    }

    /// Founds all that follows from the facts just founded, nearest first.
    fn spread(&mut self, circuit: &Circuit, trail: &Trail) -> u64 {
        let mut next = 0;
        while let Some(&var) = self.changed.get(next) {
            next += 1;
            for &output in circuit.outputs(var) {
                if !self.nodes[output].needs_source() {
                    continue;
                }
                let rank_below = match circuit.logic[output] {
                    Logic::Any if trail.is_ruled_out(var) => UNFOUNDED,
                    Logic::Any => self.nodes[var].rank,
                    Logic::All | Logic::Choice => self.highest_rank(circuit.inputs(output)),
                };
                if rank_below != UNFOUNDED {
                    self.found_on(output, var, rank_below);
                    self.changed.push(output);
                }
            }
        }
        self.changed.clear();
        4 * next as u64
    }

    fn highest_rank(&self, vars: &[Var]) -> u32 {
        vars.iter().map(|&var| self.nodes[var].rank).max().unwrap_or(0)
    }

    /// A small set of unfounded facts, the seed first, all of whose helpers are false.
    fn gather(&mut self, circuit: &Circuit, trail: &Trail, seed: Var) -> UnfoundedSet {
        let mut among = vec![seed];
        self.nodes[seed].is_among = true;
        let mut next = 0;
        while let Some(&var) = among.get(next) {
            next += 1;
            for &input in circuit.inputs(var) {
                if trail.is_ruled_out(input) || circuit.is_behind(input, &|var| self.nodes[var].is_among) {
                    continue;
                }
                let cause = self.unfounded_cause(circuit, input);
                self.nodes[cause].is_among = true;
                among.push(cause);
            }
        }
        let helpers = circuit.helpers(&among, &|var| self.nodes[var].is_among);
        debug_assert!(helpers.iter().all(|&helper| trail.is_ruled_out(helper)), "the set has no support");
        for &var in &among {
            self.nodes[var].is_among = false;
        }
        UnfoundedSet { among, helpers, why: None, found_at: trail.lits().len() }
    }

    /// An unfounded `Any` fact that this unfounded fact needs, or is.
    fn unfounded_cause(&self, circuit: &Circuit, mut var: Var) -> Var {
        while circuit.logic[var] != Logic::Any {
            let unfounded = circuit.inputs(var).iter().find(|&&input| !self.nodes[input].is_founded());
            var = *unfounded.expect("what is neither false nor a source has an unfounded input");
        }
        var
    }
}
