//! Turns multiples of rows into a bound, in whole numbers, so that a certificate can repeat it.
//!
//! Subtract any non-negative multiples of proven rows from the cost. What remains is a price on each
//! variable, and no play costs less than the rows' right sides plus the cheapest value of each variable.
//! This holds for any multiples at all, so rounding errors in finding them do no harm.

use super::lemma::{Because, Notebook};
use super::literal::{Lit, Var};
use super::row::{Inequality, Row};

#[derive(Clone, Default)]
pub(super) struct Prices {
    /// What one unit of cost is worth.
    pub(super) scale: i64,
    pub(super) multiples: Vec<(i64, Because)>,
    /// The cost of making each variable true that the rows have not accounted for.
    prices: Vec<i64>,
    base: i64,
}

impl Prices {
    pub(super) fn new(cost: &[Lit], variables: usize, scale: i64) -> Self {
        let mut prices = vec![0; variables];
        cost.iter().for_each(|lit| prices[lit.var()] += if lit.is_positive() { scale } else { -scale });
        let base = scale * cost.iter().filter(|lit| !lit.is_positive()).count() as i64;
        Self { scale, multiples: Vec::new(), prices, base }
    }

    pub(super) fn subtract(&mut self, multiple: i64, row: &Row) {
        self.subtract_both_ways(multiple, &row.says, &row.because);
    }

    /// A negative multiple is for an equation, and `because` then proves its other half.
    pub(super) fn subtract_both_ways(&mut self, multiple: i64, says: &Inequality, because: &Because) {
        if multiple != 0 {
            says.terms.iter().for_each(|&(var, weight)| self.prices[var] -= multiple * weight);
            self.base += multiple * says.at_least;
            self.multiples.push((multiple.abs(), because.clone()));
        }
    }

    /// The least cost of any play, times the scale.
    pub(super) fn floor(&self, fixed: impl Fn(Var) -> Option<bool>) -> i64 {
        let paid = |&(at, &price): &(usize, &i64)| fixed(Var::new(at)).unwrap_or(price < 0);
        self.base + self.prices.iter().enumerate().filter(paid).map(|(_, price)| price).sum::<i64>()
    }

    pub(super) fn bound(&self, fixed: impl Fn(Var) -> Option<bool>) -> u32 {
        (self.floor(fixed) + self.scale - 1).div_euclid(self.scale).clamp(0, u32::MAX.into()) as u32
    }

    /// The open literals that cost more than the floor if true, each with how much.
    pub(super) fn surcharges(&self, fixed: impl Fn(Var) -> Option<bool>) -> Vec<(Lit, i64)> {
        let open =
            (0..self.prices.len()).map(Var::new).filter(|&var| self.prices[var] != 0 && fixed(var).is_none());
        open.map(|var| (var.is(self.prices[var] > 0), self.prices[var].abs())).collect()
    }

    /// The lemma that at least `bound` literals of the cost are true.
    pub(super) fn lemma(self, book: &Notebook, numbers: &[u32], cost: &[Lit], bound: u32) -> Because {
        book.sum(numbers, self.multiples, self.scale, &Inequality::at_least(bound.into(), cost))
    }
}

/// The surcharges paid add up to at most `spare`. Those too small to matter are left out.
pub(super) fn allowance(surcharges: &[(Lit, i64)], spare: i64, scale: i64) -> Inequality {
    let dear = surcharges.iter().filter(|(_, price)| *price > scale / 64);
    Inequality::over(dear.map(|&(lit, price)| (lit, -price)), -spare)
}
