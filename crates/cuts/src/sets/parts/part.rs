//! One problem on a circuit, and what counts as a solution of it.

use crate::sets::circuit::{Circuit, Lit, Playout, Var};
use crate::sets::log::{Inequality, Justification, Row};

/// A problem on a circuit: make the required facts true, with the fewest literals of the cost true.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) circuit: Circuit,
    pub(crate) required: Vec<Var>,
    /// A strike is here once for each stab.
    pub(crate) cost: Vec<Lit>,
    pub(crate) cap: Option<Cap>,
}

/// A second cost, which may not pass a limit.
#[derive(Clone)]
pub(crate) struct Cap {
    pub(crate) cost: Vec<Lit>,
    pub(crate) most: u32,
    pub(crate) why: Justification,
}

/// Choices that meet a part's goal, in an order in which they can be made.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) choices: Vec<Var>,
    pub(crate) cost: u32,
}

impl Part {
    /// The choices made, if they meet the goal.
    pub(crate) fn plan(&self, playout: &Playout) -> Option<Plan> {
        let has_required = self.required.iter().all(|&var| playout.is_true(var));
        let keeps_cap = self.cap.as_ref().is_none_or(|cap| playout.cost(&cap.cost) <= cap.most);
        if !has_required || !keeps_cap {
            return None;
        }
        Some(Plan { choices: playout.made().to_vec(), cost: playout.cost(&self.cost) })
    }

    /// A plan of another problem on the same circuit, if it meets this one's goal too.
    pub(crate) fn adopt(&self, plan: &Plan) -> Option<Plan> {
        self.plan(&plan.playout(&self.circuit))
    }

    /// If every corner must go: the same, but each that stays is only a cost. That always has a play to improve.
    pub(crate) fn softened(&self) -> Option<Self> {
        if self.required.is_empty() || self.is_dig() {
            return None;
        }
        let cost = self.required.iter().map(|gone| gone.is(false)).collect();
        Some(Self { required: Vec::new(), cost, ..self.clone() })
    }

    /// Whether it asks for a way to some targets, as opposed to every corner or the most gain.
    pub(crate) fn is_dig(&self) -> bool {
        self.required.first().is_some_and(|&var| !self.circuit.is_corner(var))
    }

    /// Whether its cost is in squares left, so that more cuts tend to be better.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.required.is_empty() && self.cap.is_none()
    }

    /// Whether making a choice can cost something.
    pub(crate) fn charges_for_choices(&self) -> bool {
        self.cost.iter().any(|lit| lit.is_positive())
    }

    /// The `Free` facts that cost something while they are false.
    pub(crate) fn squares_at_stake(&self) -> impl Iterator<Item = Var> {
        let capped = self.cap.iter().flat_map(|cap| &cap.cost);
        self.cost.iter().chain(capped).filter(|lit| !lit.is_positive()).map(|lit| lit.var())
    }

    /// That the cost is less than this.
    pub(crate) fn costs_under(&self, cutoff: u32) -> Inequality {
        Inequality::at_most(i64::from(cutoff) - 1, &self.cost)
    }
}

impl Cap {
    pub(crate) fn row(&self) -> Row {
        Row { says: Inequality::at_most(self.most.into(), &self.cost), why: self.why.clone() }
    }
}

impl Plan {
    /// The state of the circuit at its end.
    pub(crate) fn playout<'a>(&self, circuit: &'a Circuit) -> Playout<'a> {
        let mut playout = Playout::new(circuit);
        for &choice in &self.choices {
            playout.make(choice);
        }
        playout
    }
}
