//! Finds landmarks that a fractional play breaks, as minimum cuts in a network.
//!
//! Each fact that needs all its inputs is tied to just one of them, and each choice lets through as
//! much as the fractional play makes of it. Where less can flow to a fact than the play claims of it,
//! the facts on its side of the bottleneck have too little help from outside. What is returned is a
//! landmark whatever the network was, so only its strength depends on these choices.

use std::slice;

use tarstuff_search::{Budget, Limit, Reservation};

use crate::sets::circuit::{Circuit, HMax, Lists, Logic, UNREACHABLE, Var};

/// The flow through a choice that is made in full.
const FULL: i32 = 128;
const ENDLESS: i32 = i32::MAX / 2;
const BYTES_PER_FACT: u64 = 48;
const BYTES_PER_WIRE: u64 = 48;

/// Facts with too little help, one of which is `fact`.
pub(super) struct Barrier {
    pub(super) among: Vec<Var>,
    pub(super) helpers: Vec<Var>,
    pub(super) fact: Var,
}

/// What every possible choice lets through, on top of its share of the fractional play.
#[derive(Clone, Copy)]
pub(super) enum Creep {
    None = 0,
    /// This favours barriers of few cuts.
    Trickle = 1,
}

pub(super) struct Network<'a> {
    circuit: &'a Circuit,
    point: &'a [f32],
    budget: &'a Budget,
    pub(super) depths: Vec<u32>,
    /// Edges run from a fact to its inputs. Those are the even ones, and each is followed by its reverse.
    edges: Lists<usize>,
    heads: Vec<Var>,
    capacity: Vec<i32>,
    residual: Vec<i32>,
    /// The edges whose residual may differ from their capacity.
    changed: Vec<usize>,
    /// Facts known to have flow enough for all that is still to be asked.
    is_source: Vec<bool>,
    levels: Vec<u32>,
    /// For each fact, how many of its edges lead nowhere in this phase.
    cursors: Vec<u32>,
    reached: Vec<Var>,
    pub(super) ticks: u64,
    _memory: Reservation,
}

fn reverse(edge: usize) -> usize {
    edge ^ 1
}

impl<'a> Network<'a> {
    pub(super) fn new(
        circuit: &'a Circuit,
        point: &'a [f32],
        is_possible: &[bool],
        creep: Creep,
        random: &mut fastrand::Rng,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let memory = budget.reserve(circuit.bytes_at(BYTES_PER_FACT, BYTES_PER_WIRE))?;
        // Each fact is tied to the input that is hardest to reach along the fractional play.
        let mut hmax = HMax::new(circuit);
        let length = |choice: Var| (2.0 + 6.0 * (1.0 - point[choice.index()]).powi(4)) as u32;
        hmax.measure(circuit, |choice| {
            is_possible[choice.index()].then(|| length(choice) + random.u32(0..2))
        });
        let width = |var: Var| match circuit.logic[var] {
            _ if hmax.depths[var] == UNREACHABLE => 0,
            Logic::Choice => (point[var.index()] * FULL as f32).round() as i32 + creep as i32,
            Logic::All | Logic::Any => ENDLESS,
        };

        let outside = Var::new(circuit.len());
        let mut filed = Vec::new();
        let mut heads = Vec::new();
        let mut capacity = Vec::new();
        for var in circuit.vars().filter(|&var| width(var) > 0) {
            let inputs = match circuit.inputs(var) {
                inputs if circuit.logic[var] == Logic::Any => inputs,
                [] => slice::from_ref(&outside),
                _ => slice::from_ref(&hmax.supporters[var]),
            };
            for &input in inputs.iter().filter(|&&input| input == outside || width(input) > 0) {
                let edge = heads.len();
                filed.extend([(var.index(), edge), (input.index(), reverse(edge))]);
                heads.extend([input, var]);
                capacity.extend([width(var), 0]);
            }
        }

        let nodes = circuit.len() + 1;
        Ok(Self {
            circuit,
            point,
            budget,
            depths: hmax.depths,
            edges: Lists::grouped(nodes, &filed),
            heads,
            residual: capacity.clone(),
            capacity,
            changed: Vec::new(),
            is_source: (0..nodes).map(|at| at == outside.index()).collect(),
            levels: vec![UNREACHABLE; nodes],
            cursors: vec![0; nodes],
            reached: Vec::new(),
            ticks: 4 * nodes as u64,
            _memory: memory,
        })
    }

    /// Up to `most` nested barriers round a fact, each with less help than `demand`.
    pub(super) fn barriers(&mut self, fact: Var, demand: f32, most: usize) -> Result<Vec<Barrier>, Limit> {
        let mut missing = (demand * FULL as f32) as i32;
        let mut barriers = Vec::new();
        for _ in 0..most {
            self.budget.check()?;
            while missing > 0 && self.find_levels(fact) {
                missing -= self.blocking_flow(fact, missing);
                self.budget.check()?;
            }
            if missing <= 0 {
                break;
            }
            barriers.extend(self.barrier(fact, demand));
            self.widen_bottleneck();
        }
        for edge in self.changed.drain(..) {
            self.residual[edge] = self.capacity[edge];
            self.residual[reverse(edge)] = self.capacity[reverse(edge)];
        }
        Ok(barriers)
    }

    /// Lets flow start at this fact from here on. That hides no barrier from facts that ask for less.
    pub(super) fn make_source(&mut self, fact: Var) {
        self.is_source[fact] = true;
    }

    /// Brings the next bottleneck to light.
    fn widen_bottleneck(&mut self) {
        for var in &self.reached {
            for &edge in self.edges.get(var.index()) {
                let is_forward = edge.is_multiple_of(2);
                if is_forward && self.levels[self.heads[edge]] == UNREACHABLE {
                    debug_assert_eq!(self.residual[edge], 0, "a minimum cut is saturated");
                    self.residual[edge] += FULL;
                    self.changed.push(edge);
                }
            }
        }
    }

    /// The facts before the bottleneck, with those that the network left out, so that the helpers are all
    /// choices. `None` if they have help enough after all.
    fn barrier(&self, fact: Var, demand: f32) -> Option<Barrier> {
        let circuit = self.circuit;
        let mut among: Vec<Var> =
            self.reached.iter().copied().filter(|&var| circuit.logic[var] == Logic::Any).collect();
        let mut is_among = circuit.flags(among.iter().copied());
        let mut next = 0;
        while let Some(&var) = among.get(next) {
            next += 1;
            for &input in circuit.inputs(var) {
                let mut cause = input;
                while circuit.logic[cause] == Logic::All && !circuit.is_behind(cause, &|var| is_among[var]) {
                    cause = *circuit.inputs(cause).iter().max_by_key(|&&input| self.depths[input])?;
                }
                if circuit.logic[cause] == Logic::Any && !is_among[cause] {
                    is_among[cause] = true;
                    among.push(cause);
                }
            }
        }
        let helpers = circuit.helpers(&among, &|var| is_among[var]);
        let help: f32 = helpers.iter().map(|helper| self.point[helper.index()]).sum();
        (help < demand).then_some(Barrier { among, helpers, fact })
    }

    fn reach(&mut self, var: Var, level: u32) {
        self.levels[var] = level;
        self.cursors[var] = 0;
        self.reached.push(var);
    }

    /// Labels facts by their distance from `fact` in the residual network. Returns whether a source is in reach.
    fn find_levels(&mut self, fact: Var) -> bool {
        for var in self.reached.drain(..) {
            self.levels[var] = UNREACHABLE;
        }
        self.reach(fact, 0);
        let mut last_level = UNREACHABLE;
        let mut next = 0;
        while let Some(&var) = self.reached.get(next)
            && self.levels[var] < last_level
        {
            next += 1;
            if self.is_source[var] {
                // Going a little past the nearest source saves many phases.
                last_level = last_level.min(2 * self.levels[var] + 8);
                continue;
            }
            for &edge in self.edges.get(var.index()) {
                let head = self.heads[edge];
                if self.residual[edge] > 0 && self.levels[head] == UNREACHABLE {
                    self.levels[head] = self.levels[var] + 1;
                    self.cursors[head] = 0;
                    self.reached.push(head);
                }
            }
        }
        self.ticks += next as u64;
        self.reached.iter().any(|&var| self.is_source[var])
    }

    /// Sends up to `most` from a fact to the sources, down the levels, as in Dinic's algorithm.
    fn blocking_flow(&mut self, fact: Var, most: i32) -> i32 {
        let mut path: Vec<usize> = Vec::new();
        let mut sent = 0;
        let mut steps = 0;
        while sent < most {
            steps += 1;
            let var = path.last().map_or(fact, |&edge| self.heads[edge]);
            if self.is_source[var] {
                sent += self.augment(&mut path, most - sent);
            } else if let Some(&edge) = self.edges.get(var.index()).get(self.cursors[var] as usize) {
                if self.residual[edge] > 0 && self.levels[self.heads[edge]] == self.levels[var] + 1 {
                    path.push(edge);
                } else {
                    self.cursors[var] += 1;
                }
            } else if let Some(dead_end) = path.pop() {
                let tail = self.heads[reverse(dead_end)];
                self.cursors[tail] += 1;
            } else {
                break;
            }
        }
        self.ticks += steps / 4;
        sent
    }

    /// Sends what it can along a path, and shortens the path to before its first saturated edge.
    fn augment(&mut self, path: &mut Vec<usize>, most: i32) -> i32 {
        let amount = path.iter().map(|&edge| self.residual[edge]).fold(most, i32::min);
        for &edge in path.iter() {
            self.residual[edge] -= amount;
            self.residual[reverse(edge)] += amount;
            self.changed.push(edge);
        }
        let first_saturated = path.iter().position(|&edge| self.residual[edge] == 0);
        path.truncate(first_saturated.unwrap_or(0));
        amount
    }
}
