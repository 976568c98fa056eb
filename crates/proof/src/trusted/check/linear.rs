//! Inequalities over variables that are 0 or 1, in exact arithmetic.

use std::rc::Rc;

use super::flaw::Flaw;

/// The weighted sum of the terms is at least `at_least`.
///
/// Each variable stands once. The sizes of all its numbers add up within 64 bits, so no partial sum
/// of them can overflow.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    terms: Vec<(u32, i64)>,
    at_least: i64,
}

impl Linear {
    pub(super) fn new(mut terms: Vec<(u32, i64)>, at_least: i64) -> Result<Self, Flaw> {
        let mut numbers = terms.iter().map(|(_, weight)| *weight).chain([at_least]);
        numbers
            .try_fold(0i64, |size, number| size.checked_add(number.checked_abs()?))
            .ok_or(Flaw::Overflow)?;
        terms.sort_unstable_by_key(|(variable, _)| *variable);
        let merged =
            terms.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|term| term.1).sum()));
        Ok(Self { terms: merged.collect(), at_least })
    }

    pub(super) fn terms(&self) -> &[(u32, i64)] {
        &self.terms
    }

    pub(super) fn at_least(&self) -> i64 {
        self.at_least
    }

    /// What holds exactly when this does not, since the sum is a whole number.
    pub(super) fn opposite(&self) -> Result<Self, Flaw> {
        let at_least = 1i64.checked_sub(self.at_least).ok_or(Flaw::Overflow)?;
        Self::new(self.terms.iter().map(|&(variable, weight)| (variable, -weight)).collect(), at_least)
    }

    /// This, or else a variable that it does not mention has the given value.
    pub(super) fn unless(&self, variable: u32, value: bool) -> Result<Self, Flaw> {
        let lowest: i64 = self.terms.iter().map(|(_, weight)| weight.min(&0)).sum();
        let shortfall = (self.at_least - lowest).max(0);
        let (weight, at_least) =
            if value { (shortfall, self.at_least) } else { (-shortfall, self.at_least - shortfall) };
        Self::new([&self.terms[..], &[(variable, weight)]].concat(), at_least)
    }

    pub(super) fn sum(parts: &[(i64, Rc<Self>)]) -> Result<Self, Flaw> {
        let mut terms = Vec::new();
        let mut at_least = 0i64;
        for (multiple, part) in parts {
            if multiple.is_negative() {
                return Err(Flaw::Negative);
            }
            let times = |number: i64| number.checked_mul(*multiple).ok_or(Flaw::Overflow);
            at_least = at_least.checked_add(times(part.at_least)?).ok_or(Flaw::Overflow)?;
            for &(variable, weight) in &part.terms {
                terms.push((variable, times(weight)?));
            }
        }
        Self::new(terms, at_least)
    }
}
