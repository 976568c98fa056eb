//! Linear inequalities over a part's variables.

use super::lemma::Because;
use super::literal::{Lit, Var};

/// A weighted sum of variables is at least some number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Inequality {
    pub(super) terms: Vec<(Var, i64)>,
    pub(super) at_least: i64,
}

/// An inequality that has been proven.
#[derive(Clone)]
pub(super) struct Row {
    pub(super) says: Inequality,
    pub(super) because: Because,
}

impl Inequality {
    /// The weights of the true literals add up to at least this. Repeats must be side by side.
    pub(super) fn over(lits: impl IntoIterator<Item = (Lit, i64)>, mut at_least: i64) -> Self {
        let term = |(lit, weight): (Lit, i64)| {
            at_least -= if lit.is_positive() { 0 } else { weight };
            (lit.var(), if lit.is_positive() { weight } else { -weight })
        };
        let mut terms: Vec<_> = lits.into_iter().map(term).collect();
        terms.dedup_by(|next, kept| {
            next.0 == kept.0 && {
                kept.1 += next.1;
                true
            }
        });
        Self { terms, at_least }
    }

    /// At least `count` of these are true.
    pub(super) fn at_least(count: i64, lits: &[Lit]) -> Self {
        Self::over(lits.iter().map(|&lit| (lit, 1)), count)
    }

    /// At most `count` of these are true.
    pub(super) fn at_most(count: i64, lits: &[Lit]) -> Self {
        Self::over(lits.iter().map(|&lit| (lit, -1)), -count)
    }

    /// Nothing satisfies this.
    pub(super) const fn absurd() -> Self {
        Self { terms: Vec::new(), at_least: 1 }
    }

    /// The least by which the sum passes `at_least`, given the variables that are fixed.
    pub(super) fn least_slack(&self, fixed: impl Fn(Var) -> Option<bool>) -> i64 {
        let counted = self.terms.iter().filter(|&&(var, weight)| fixed(var).unwrap_or(weight < 0));
        counted.map(|(_, weight)| weight).sum::<i64>() - self.at_least
    }
}
