//! Finds landmarks that a fractional play breaks, as minimum cuts in a network.
//!
//! Each fact that needs all its inputs is tied to just one of them, and each choice lets through as
//! much as the fractional play makes of it. Where less can flow to a fact than the play claims of it,
//! the facts on its side of the bottleneck have too little help from outside. What is returned is a
//! landmark whatever the network was, so only its strength depends on these choices.

use std::slice;

use tarstuff_search::{Budget, Limit, Reservation};

use super::flow::{Edge, Flow};
use crate::sets::circuit::{Circuit, HMax, Logic, UNREACHABLE, Var};

/// The flow through a choice that is made in full.
const FULL: i32 = 128;
const ENDLESS: i32 = i32::MAX / 2;
/// The length of a choice that is made in full, and the most that is added for one that is not.
const LEAST_LENGTH: f32 = 2.0;
const MOST_PENALTY: f32 = 6.0;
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
    /// Edges run from a fact to its inputs, and on to the outside.
    flow: Flow,
    _memory: Reservation,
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
        let length =
            |choice: Var| (LEAST_LENGTH + MOST_PENALTY * (1.0 - point[choice.index()]).powi(4)) as u32;
        hmax.measure(circuit, |choice| {
            is_possible[choice.index()].then(|| length(choice) + random.u32(0..2))
        });
        let width = |var: Var| match circuit.logic[var] {
            _ if hmax.depths[var] == UNREACHABLE => 0,
            Logic::Choice => (point[var.index()] * FULL as f32).round() as i32 + creep as i32,
            Logic::All | Logic::Any => ENDLESS,
        };

        let outside = Var::new(circuit.len());
        let mut edges = Vec::new();
        for var in circuit.vars().filter(|&var| width(var) > 0) {
            let inputs = match circuit.inputs(var) {
                inputs if circuit.logic[var] == Logic::Any => inputs,
                [] => slice::from_ref(&outside),
                _ => slice::from_ref(&hmax.supporters[var]),
            };
            for &input in inputs.iter().filter(|&&input| input == outside || width(input) > 0) {
                edges.push(Edge { tail: var.index(), head: input.index(), capacity: width(var) });
            }
        }

        let mut flow = Flow::new(circuit.len() + 1, &edges);
        flow.make_sink(outside.index());
        Ok(Self { circuit, point, budget, depths: hmax.depths, flow, _memory: memory })
    }

    pub(super) fn ticks(&self) -> u64 {
        self.flow.ticks + 3 * self.circuit.len() as u64
    }

    /// Up to `most` nested barriers round a fact, each with less help than `demand`. The fact counts as helped
    /// afterwards.
    pub(super) fn barriers(&mut self, fact: Var, demand: f32, most: usize) -> Result<Vec<Barrier>, Limit> {
        let mut missing = (demand * FULL as f32) as i32;
        let mut barriers = Vec::new();
        let mut bottlenecks = 0;
        while missing > 0 && bottlenecks < most {
            self.budget.check()?;
            let sent = self.flow.send(fact.index(), missing);
            missing -= sent;
            if sent == 0 {
                bottlenecks += 1;
                barriers.extend(self.barrier(fact, demand));
                if bottlenecks < most {
                    self.flow.widen_cut(FULL);
                }
            }
        }
        self.count_as_helped(fact);
        Ok(barriers)
    }

    /// No barrier round this fact is looked for any more. That hides none from facts that ask for less.
    pub(super) fn count_as_helped(&mut self, fact: Var) {
        self.flow.make_sink(fact.index());
    }

    /// The facts before the bottleneck, with those that the network left out, so that the helpers are all
    /// choices. `None` if they have help enough after all.
    fn barrier(&self, fact: Var, demand: f32) -> Option<Barrier> {
        let circuit = self.circuit;
        let mut among: Vec<Var> =
            self.flow.source_side().map(Var::new).filter(|&var| circuit.logic[var] == Logic::Any).collect();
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
}
