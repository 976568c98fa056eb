//! The h-max heuristic: a fact's depth is the cost of its dearest chain of cuts, if no cut spoilt another.

use super::graph::{Circuit, Logic};
use super::literal::Var;

pub(crate) const UNREACHABLE: u32 = u32::MAX;

pub(crate) struct HMax {
    pub(crate) depths: Vec<u32>,
    /// The input through which each fact was reached: its shallowest or its deepest, as its logic has it.
    pub(crate) supporters: Vec<Var>,
    waiting: Vec<u16>,
    /// The facts that have been reached and not yet visited, by depth.
    buckets: Vec<Vec<Var>>,
    first_choices: Vec<Var>,
}

impl HMax {
    pub(crate) fn new(circuit: &Circuit) -> Self {
        Self {
            depths: Vec::new(),
            supporters: circuit.vars().collect(),
            waiting: Vec::new(),
            buckets: Vec::new(),
            first_choices: circuit.first_choices().collect(),
        }
    }

    /// Measures all facts, given the small cost of each choice, or `None` for one that cannot be made.
    pub(crate) fn measure(&mut self, circuit: &Circuit, mut cost: impl FnMut(Var) -> Option<u32>) {
        self.depths.clear();
        self.depths.resize(circuit.len(), UNREACHABLE);
        self.waiting.clear();
        self.waiting.extend(circuit.vars().map(|var| circuit.awaited(var)));
        for &choice in &self.first_choices {
            if let Some(cost) = cost(choice) {
                file(&mut self.buckets, choice, cost as usize);
            }
        }
        let mut depth = 0;
        while depth < self.buckets.len() {
            // What costs nothing joins the bucket while it is being emptied.
            let mut next = 0;
            while let Some(&var) = self.buckets[depth].get(next) {
                next += 1;
                self.visit(circuit, var, depth, &mut cost);
            }
            self.buckets[depth].clear();
            depth += 1;
        }
    }

    fn visit(
        &mut self,
        circuit: &Circuit,
        var: Var,
        depth: usize,
        cost: &mut impl FnMut(Var) -> Option<u32>,
    ) {
        self.depths[var] = depth as u32;
        for &output in circuit.outputs(var) {
            // An `Any` fact passes 0 with its first input, and wraps round with the others.
            self.waiting[output] = self.waiting[output].wrapping_sub(1);
            if self.waiting[output] != 0 {
                continue;
            }
            self.supporters[output] = var;
            let step = if circuit.logic[output] == Logic::Choice { cost(output) } else { Some(0) };
            if let Some(step) = step {
                file(&mut self.buckets, output, depth + step as usize);
            }
        }
    }
}

fn file(buckets: &mut Vec<Vec<Var>>, var: Var, depth: usize) {
    if buckets.len() <= depth {
        buckets.resize_with(depth + 1, Vec::new);
    }
    buckets[depth].push(var);
}
