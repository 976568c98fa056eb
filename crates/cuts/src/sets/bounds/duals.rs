//! Turns dual values into a bound, in whole numbers, so that a certificate can repeat it.
//!
//! Subtract any non-negative multiples of proven rows from the cost. What remains is the reduced cost of each
//! variable, and no play costs less than the rows' right sides plus the cheapest value of each variable.
//! This holds for any multiples at all, so rounding errors in finding them do no harm. It allows every
//! element that the rows allow.

use crate::sets::circuit::{Lit, Var};
use crate::sets::log::{Inequality, Justification, ProofLog, Row};
use crate::sets::parts::Part;

/// The relaxation's dual values are rounded to multiples of one over this.
pub(crate) const SCALE: i64 = 1 << 16;
/// A row with a lower dual value than this is not worth a slack variable.
pub(crate) const LEAST_DUAL: i64 = SCALE / 50;
/// A lower reduced cost than this is not worth propagating.
const LEAST_REDUCED_COST: i64 = SCALE / 64;

#[derive(Clone, Default)]
pub(crate) struct Duals {
    /// What one unit of cost is worth.
    scale: i64,
    pub(crate) multiples: Vec<(i64, Justification)>,
    /// The cost of making each variable true that the rows have not accounted for.
    reduced: Vec<i64>,
    constant: i64,
}

impl Duals {
    /// No rows yet, so each reduced cost is the cost itself.
    pub(crate) fn new(cost: &[Lit], variables: usize, scale: i64) -> Self {
        let mut reduced = vec![0; variables];
        let mut constant = 0;
        for lit in cost {
            if lit.is_positive() {
                reduced[lit.var()] += scale;
            } else {
                reduced[lit.var()] -= scale;
                constant += scale;
            }
        }
        Self { scale, multiples: Vec::new(), reduced, constant }
    }

    pub(crate) fn subtract(&mut self, multiple: i64, row: &Row) {
        self.subtract_both_ways(multiple, &row.says, &row.why);
    }

    /// A negative multiple is for an equation, and `why` then proves its other half.
    pub(crate) fn subtract_both_ways(&mut self, multiple: i64, says: &Inequality, why: &Justification) {
        if multiple == 0 {
            return;
        }
        for &(var, weight) in &says.terms {
            self.reduced[var] -= multiple * weight;
        }
        self.constant += multiple * says.at_least;
        self.multiples.push((multiple.abs(), why.clone()));
    }

    /// The dual objective: the least cost of any play, times the scale.
    pub(crate) fn objective(&self, fixed: impl Fn(Var) -> Option<bool>) -> i64 {
        let mut total = self.constant;
        for (at, &reduced) in self.reduced.iter().enumerate() {
            let is_true = fixed(Var::new(at)).unwrap_or(reduced < 0);
            if is_true {
                total += reduced;
            }
        }
        total
    }

    /// The least cost of any play, which is a whole number.
    pub(crate) fn bound(&self, fixed: impl Fn(Var) -> Option<bool>) -> u32 {
        let rounded_up = (self.objective(fixed) + self.scale - 1).div_euclid(self.scale);
        rounded_up.clamp(0, u32::MAX.into()) as u32
    }

    /// The open literals that add to the dual objective if true, in order, each with how much.
    pub(crate) fn reduced_costs(&self, fixed: impl Fn(Var) -> Option<bool>) -> Vec<(Lit, i64)> {
        let mut costs = Vec::new();
        for (at, &reduced) in self.reduced.iter().enumerate() {
            let var = Var::new(at);
            if reduced != 0 && fixed(var).is_none() {
                costs.push((var.is(reduced > 0), reduced.abs()));
            }
        }
        costs
    }

    /// The lemma that the part costs at least `bound`.
    pub(crate) fn lemma(self, part: &Part, bound: u32, log: &ProofLog) -> Justification {
        let says = Inequality::at_least(bound.into(), &part.cost);
        log.sum(&part.circuit.numbers, self.multiples, self.scale, &says)
    }
}

/// The reduced costs that a play pays add up to at most `spare`. Propagating this is reduced-cost fixing.
pub(crate) fn reduced_cost_constraint(reduced_costs: &[(Lit, i64)], spare: i64) -> Inequality {
    let dear = reduced_costs.iter().filter(|&&(_, cost)| cost > LEAST_REDUCED_COST);
    let negated: Vec<(Lit, i64)> = dear.map(|&(lit, cost)| (lit, -cost)).collect();
    Inequality::over(negated.into_iter(), -spare)
}
