//! Renumbers a step so that it can stand later in another proof. The checker does not use this.

use crate::trusted::format::{Cite, Inequality, Runs, Step};

/// How far the steps of one proof move when they are put into another about the same room.
#[derive(Clone, Copy, Debug)]
pub struct Splice {
    /// The number of the first defined variable in any proof about the room.
    pub first_defined: u32,
    /// How many steps come before them there.
    pub steps: u32,
    /// How many variables those steps define.
    pub defined: u32,
}

impl Splice {
    /// The step as it reads in its new place.
    pub fn apply(self, step: &Step) -> Step {
        let cites = |cites: &[Cite]| cites.iter().map(|&cite| self.cite(cite)).collect();
        match step {
            Step::Sum { of, scale, gives } => Step::Sum {
                of: of.iter().map(|&(multiple, cite)| (multiple, self.cite(cite))).collect(),
                scale: *scale,
                gives: self.inequality(gives),
            },
            Step::Clause { any, by } => {
                Step::Clause { any: any.iter().map(|&literal| self.signed(literal)).collect(), by: cites(by) }
            }
            Step::Settle(by) => Step::Settle(cites(by)),
            Step::Define(meaning) => Step::Define(self.inequality(meaning)),
            Step::Suppose(case) => Step::Suppose(self.inequality(case)),
            Step::First { .. } | Step::Count { .. } | Step::Cover { .. } | Step::Conclude => step.clone(),
        }
    }

    fn cite(self, Cite(cite): Cite) -> Cite {
        Cite(match cite {
            2.. => cite.saturating_add_unsigned(self.steps),
            ..0 if cite.unsigned_abs() / 2 >= self.first_defined => {
                cite.saturating_sub_unsigned(2 * self.defined)
            }
            _ => cite,
        })
    }

    fn signed(self, number: i32) -> i32 {
        match number {
            _ if number.unsigned_abs() < self.first_defined => number,
            ..0 => number.saturating_sub_unsigned(self.defined),
            _ => number.saturating_add_unsigned(self.defined),
        }
    }

    fn inequality(self, said: &Inequality) -> Inequality {
        let terms = said.terms.iter().map(|(weight, runs)| (*weight, self.runs(runs)));
        Inequality { terms: terms.collect(), at_least: said.at_least }
    }

    fn runs(self, Runs(entries): &Runs) -> Runs {
        let first = self.first_defined.cast_signed();
        let mut moved = Vec::new();
        let mut before = 0;
        for &entry in entries {
            // A run from the last facts into the defined variables falls in two.
            if entry <= -first && before < first {
                moved.extend((before < first - 1).then_some(1 - first));
                moved.extend((entry < -first).then(|| self.signed(first)));
                moved.push(self.signed(if entry == -first { first } else { entry }));
            } else {
                moved.push(self.signed(entry));
            }
            before = entry;
        }
        Runs(moved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facts_and_premises_stay_and_all_else_moves() {
        let splice = Splice { first_defined: 10, steps: 100, defined: 5 };
        let by = |step, defined| {
            vec![Cite::GOAL, Cite::BETTER, Cite::step(step), Cite::suffices(9), Cite::needs(defined)]
        };
        let moved = splice.apply(&Step::Clause { any: vec![-9, -10, 11], by: by(0, 10) });
        assert_eq!(moved, Step::Clause { any: vec![-9, -15, 16], by: by(100, 15) });

        for (first, last) in (7..13).flat_map(|first| (first..13).map(move |last| (first, last))) {
            let expected: Runs =
                (first..=last).map(|number| if number < 10 { number } else { number + 5 }).collect();
            assert_eq!(splice.runs(&(first..=last).collect()), expected);
        }
    }
}
