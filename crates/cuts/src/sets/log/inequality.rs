//! Linear inequalities over a part's variables.

use serde::{Deserialize, Serialize};

use crate::sets::circuit::{Lit, Var};

/// A weighted sum of variables is at least some number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Inequality {
    pub(crate) terms: Vec<(Var, i64)>,
    pub(crate) at_least: i64,
}

impl Inequality {
    /// The weights of the true literals add up to at least this. Repeats must be side by side.
    pub(crate) fn over(lits: impl ExactSizeIterator<Item = (Lit, i64)>, mut at_least: i64) -> Self {
        let mut terms: Vec<(Var, i64)> = Vec::with_capacity(lits.len());
        for (lit, mut weight) in lits {
            // A negative literal is 1 less its variable.
            if !lit.is_positive() {
                at_least -= weight;
                weight = -weight;
            }
            match terms.last_mut() {
                Some((var, total)) if *var == lit.var() => *total += weight,
                _ => terms.push((lit.var(), weight)),
            }
        }
        Self { terms, at_least }
    }

    /// At least `count` of these are true.
    pub(crate) fn at_least(count: i64, lits: &[Lit]) -> Self {
        Self::over(lits.iter().map(|&lit| (lit, 1)), count)
    }

    /// At most `count` of these are true.
    pub(crate) fn at_most(count: i64, lits: &[Lit]) -> Self {
        Self::over(lits.iter().map(|&lit| (lit, -1)), -count)
    }

    /// At least as many of the first are true as of the second.
    pub(crate) fn outnumber(more: &[Var], fewer: &[Var]) -> Self {
        let gains = more.iter().map(|&var| (var, 1));
        let losses = fewer.iter().map(|&var| (var, -1));
        Self { terms: gains.chain(losses).collect(), at_least: 0 }
    }

    /// Nothing satisfies this.
    pub(super) const fn absurd() -> Self {
        Self { terms: Vec::new(), at_least: 1 }
    }

    /// That this holds with at least so much to spare.
    pub(crate) fn with_slack(&self, slack: i64) -> Self {
        Self { terms: self.terms.clone(), at_least: self.at_least + slack }
    }

    /// The least by which the sum passes `at_least`, given the variables that are fixed.
    pub(crate) fn least_slack(&self, fixed: impl Fn(Var) -> Option<bool>) -> i64 {
        let counted = self.terms.iter().filter(|&&(var, weight)| fixed(var).unwrap_or(weight < 0));
        counted.map(|(_, weight)| weight).sum::<i64>() - self.at_least
    }
}
