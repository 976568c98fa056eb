//! How deep each fact lies: the cost of its dearest chain of cuts, if no cut spoilt another (h-max).

use super::circuit::{Circuit, Logic};
use super::literal::Var;

pub(super) const UNREACHABLE: u32 = u32::MAX;

pub(super) struct Depths {
    pub(super) depths: Vec<u32>,
    /// The input through which each fact was reached: its shallowest or its deepest, as its logic has it.
    pub(super) through: Vec<Var>,
    waiting: Vec<u16>,
    buckets: Vec<Vec<Var>>,
    firsts: Vec<Var>,
}

impl Depths {
    pub(super) fn new(circuit: &Circuit) -> Self {
        let firsts = circuit.choices().filter(|&choice| circuit.inputs(choice).is_empty()).collect();
        Self {
            depths: Vec::new(),
            through: circuit.vars().collect(),
            waiting: Vec::new(),
            buckets: Vec::new(),
            firsts,
        }
    }

    /// Measures all facts, given the small cost of each choice, or `None` for one that cannot be made.
    pub(super) fn measure(&mut self, circuit: &Circuit, mut cost: impl FnMut(Var) -> Option<u32>) {
        self.depths.clear();
        self.depths.resize(circuit.len(), UNREACHABLE);
        self.waiting.clear();
        let waits = |var| if circuit.logic[var] == Logic::Any { 1 } else { circuit.inputs(var).len() as u16 };
        self.waiting.extend(circuit.vars().map(waits));
        let mut file = |buckets: &mut Vec<Vec<Var>>, var: Var, depth: usize| {
            let extra = if circuit.logic[var] == Logic::Choice { cost(var) } else { Some(0) };
            if let Some(depth) = extra.map(|extra| depth + extra as usize) {
                buckets.resize_with(buckets.len().max(depth + 1), Vec::new);
                buckets[depth].push(var);
            }
        };
        self.firsts.iter().for_each(|&first| file(&mut self.buckets, first, 0));
        let mut depth = 0;
        while depth < self.buckets.len() {
            let mut next = 0;
            while let Some(&var) = self.buckets[depth].get(next) {
                next += 1;
                self.depths[var] = depth as u32;
                for &output in circuit.outputs(var) {
                    self.waiting[output] = self.waiting[output].wrapping_sub(1);
                    if self.waiting[output] == 0 {
                        self.through[output] = var;
                        file(&mut self.buckets, output, depth);
                    }
                }
            }
            self.buckets[depth].clear();
            depth += 1;
        }
    }
}
