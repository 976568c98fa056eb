//! Where a play falls short of the relaxation.

use crate::sets::bounds::Guide;
use crate::sets::circuit::{Playout, Var};

/// A variable drawn in proportion to what the play pays for it above the dual objective.
pub(super) fn wasteful_variable(playout: &Playout, guide: &Guide, random: &mut fastrand::Rng) -> Option<Var> {
    let mut waste = guide.duals.reduced_costs(|_| None);
    waste.retain(|&(lit, _)| playout.holds(lit));
    for (says, dual) in &guide.rows {
        let slack = says.least_slack(|var| Some(playout.is_true(var)));
        let mut raising = says.terms.iter().map(|&(var, weight)| var.is(weight > 0));
        if slack > 0
            && let Some(blamed) = raising.find(|&lit| playout.holds(lit))
        {
            waste.push((blamed, slack * dual));
        }
    }
    let total = waste.iter().map(|(_, amount)| amount).sum();
    let mut rest = random.i64(0..=total);
    for (lit, amount) in waste {
        rest -= amount;
        if rest <= 0 {
            return Some(lit.var());
        }
    }
    None
}
