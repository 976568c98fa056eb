//! Finds landmarks that a fractional play breaks, as minimum cuts in a network.
//!
//! Each fact that needs all its inputs is tied to just one of them, and each choice lets through as
//! much as the fractional play makes of it. Where less can flow to a fact than the play claims of it,
//! the facts on its side of the bottleneck have too little help from outside. What is returned is a
//! landmark whatever the network was, so only its strength depends on these choices.

use tarstuff_search::Budget;

use super::circuit::{Circuit, Logic};
use super::depth::{Depths, UNREACHABLE};
use super::literal::{Lists, Var};

/// The flow through a choice that is made in full.
const FULL: i32 = 128;
const ENDLESS: i32 = i32::MAX / 2;

/// Facts with too little help, one of which is `fact`.
pub(super) struct Barrier {
    pub(super) among: Vec<Var>,
    pub(super) helpers: Vec<Var>,
    pub(super) fact: Var,
}

pub(super) struct Network<'a> {
    circuit: &'a Circuit,
    point: &'a [f32],
    pub(super) depths: Vec<u32>,
    /// Edges run from a fact to its inputs. Edge `e ^ 1` is the reverse of edge `e`.
    edges: Lists<u32>,
    heads: Vec<Var>,
    room: Vec<i32>,
    capacity: Vec<i32>,
    changed: Vec<u32>,
    /// Facts known to have flow enough for all that is still to be asked.
    is_source: Vec<bool>,
    levels: Vec<u32>,
    cursors: Vec<u32>,
    reached: Vec<Var>,
    pub(super) ticks: u64,
}

impl<'a> Network<'a> {
    /// If it `creeps`, every possible choice lets a trickle through, which favours barriers of few cuts.
    pub(super) fn new(
        circuit: &'a Circuit,
        point: &'a [f32],
        is_possible: &[bool],
        creeps: bool,
        random: &mut fastrand::Rng,
    ) -> Self {
        let mut depths = Depths::new(circuit);
        let length = |choice: Var| (2.0 + 6.0 * (1.0 - point[choice.index()]).powi(4)) as u32;
        depths.measure(circuit, |choice| {
            is_possible[choice.index()].then(|| length(choice) + random.u32(0..2))
        });
        let outside = Var::new(circuit.len());
        let (mut filed, mut heads, mut capacity) = (Vec::new(), Vec::new(), Vec::new());
        let width = |var: Var| match circuit.logic[var] {
            _ if depths.depths[var] == UNREACHABLE => 0,
            Logic::Choice => (point[var.index()] * FULL as f32).round() as i32 + i32::from(creeps),
            Logic::All | Logic::Any => ENDLESS,
        };
        for var in circuit.vars().filter(|&var| width(var) > 0) {
            let inputs = match circuit.inputs(var) {
                inputs if circuit.logic[var] == Logic::Any => inputs,
                [] => std::slice::from_ref(&outside),
                _ => std::slice::from_ref(&depths.through[var]),
            };
            for &input in inputs.iter().filter(|&&input| input == outside || width(input) > 0) {
                filed.extend([(var.index(), heads.len() as u32), (input.index(), heads.len() as u32 + 1)]);
                heads.extend([input, var]);
                capacity.extend([width(var), 0]);
            }
        }
        let nodes = circuit.len() + 1;
        Self {
            circuit,
            point,
            depths: depths.depths,
            edges: Lists::grouped(nodes, &filed),
            heads,
            room: capacity.clone(),
            capacity,
            changed: Vec::new(),
            is_source: (0..nodes).map(|at| at == outside.index()).collect(),
            levels: vec![UNREACHABLE; nodes],
            cursors: vec![0; nodes],
            reached: Vec::new(),
            ticks: 4 * nodes as u64,
        }
    }

    /// Up to `most` nested barriers round a fact, each with less help than `demand`.
    pub(super) fn barriers(&mut self, fact: Var, demand: f32, most: usize, budget: &Budget) -> Vec<Barrier> {
        let (mut missing, mut barriers) = ((demand * FULL as f32) as i32, Vec::new());
        for _ in (0..most).take_while(|_| budget.exceeded().is_none()) {
            while missing > 0 && self.find_levels(fact) {
                missing -= self.push(fact, missing);
                missing *= i32::from(budget.exceeded().is_none());
            }
            if missing <= 0 {
                break;
            }
            let is_among = |var: Var| self.levels[var] != UNREACHABLE;
            let among: Vec<Var> =
                self.reached.iter().copied().filter(|&var| self.circuit.logic[var] == Logic::Any).collect();
            barriers.extend(self.complete(among, fact, demand));
            // Widening this bottleneck brings the next one to light.
            let full = self.reached.iter().flat_map(|var| self.edges.get(var.index()));
            for &edge in full.filter(|&&edge| edge % 2 == 0 && !is_among(self.heads[edge as usize])) {
                self.room[edge as usize] += FULL;
                self.changed.push(edge);
            }
        }
        for edge in self.changed.drain(..).flat_map(|edge| [edge as usize, edge as usize ^ 1]) {
            self.room[edge] = self.capacity[edge];
        }
        barriers
    }

    /// Lets flow start at this fact from now on. That hides no barrier from facts that ask for less.
    pub(super) fn trust(&mut self, fact: Var) {
        self.is_source[fact] = true;
    }

    /// Takes in the facts that the network left out, so that the helpers are all choices.
    fn complete(&self, mut among: Vec<Var>, fact: Var, demand: f32) -> Option<Barrier> {
        let circuit = self.circuit;
        let mut is_among = vec![false; circuit.len()];
        among.iter().for_each(|&var| is_among[var] = true);
        let mut next = 0;
        while let Some(&var) = among.get(next) {
            next += 1;
            for &input in circuit.inputs(var) {
                let mut cause = input;
                while circuit.logic[cause] == Logic::All && !circuit.is_behind(cause, &|var| is_among[var]) {
                    cause = *circuit.inputs(cause).iter().max_by_key(|&&input| self.depths[input])?;
                }
                if circuit.logic[cause] == Logic::Any && !std::mem::replace(&mut is_among[cause], true) {
                    among.push(cause);
                }
            }
        }
        let helpers = circuit.helpers(&among, &|var| is_among[var]);
        let help: f32 = helpers.iter().map(|helper| self.point[helper.index()]).sum();
        (help < demand).then_some(Barrier { among, helpers, fact })
    }

    /// Labels facts by their distance from `fact` along edges with room. Returns whether a source is in reach.
    fn find_levels(&mut self, fact: Var) -> bool {
        self.reached.drain(..).for_each(|var| self.levels[var] = UNREACHABLE);
        (self.levels[fact], self.cursors[fact]) = (0, 0);
        self.reached.push(fact);
        let (mut next, mut last_level) = (0, UNREACHABLE);
        while let Some(&var) = self.reached.get(next).filter(|&&var| self.levels[var] < last_level) {
            next += 1;
            if self.is_source[var] {
                // Going a little past the nearest source saves many rounds.
                last_level = last_level.min(2 * self.levels[var] + 8);
                continue;
            }
            for &edge in self.edges.get(var.index()) {
                let head = self.heads[edge as usize];
                if self.room[edge as usize] > 0 && self.levels[head] == UNREACHABLE {
                    (self.levels[head], self.cursors[head]) = (self.levels[var] + 1, 0);
                    self.reached.push(head);
                }
            }
        }
        self.ticks += next as u64;
        self.reached.iter().any(|&var| self.is_source[var])
    }

    /// Sends up to `most` from a fact to the sources, down the levels (Dinic's blocking flow).
    fn push(&mut self, fact: Var, most: i32) -> i32 {
        let (mut path, mut sent, mut steps) = (Vec::<u32>::new(), 0, 0);
        while sent < most {
            steps += 1;
            let var = path.last().map_or(fact, |&edge| self.heads[edge as usize]);
            if self.is_source[var] {
                let amount = path.iter().map(|&edge| self.room[edge as usize]).fold(most - sent, i32::min);
                for &edge in &path {
                    self.room[edge as usize] -= amount;
                    self.room[edge as usize ^ 1] += amount;
                }
                self.changed.extend(&path);
                sent += amount;
                path.truncate(path.iter().position(|&edge| self.room[edge as usize] == 0).unwrap_or(0));
            } else if let Some(&edge) = self.edges.get(var.index()).get(self.cursors[var] as usize) {
                if self.room[edge as usize] > 0
                    && self.levels[self.heads[edge as usize]] == self.levels[var] + 1
                {
                    path.push(edge);
                } else {
                    self.cursors[var] += 1;
                }
            } else if let Some(edge) = path.pop() {
                self.cursors[self.heads[edge as usize ^ 1]] += 1;
            } else {
                break;
            }
        }
        self.ticks += steps / 4;
        sent
    }
}
