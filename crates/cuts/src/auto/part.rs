//! Drops what can never be cut, and splits the rest into parts that are solved alone.
//!
//! A fact that stays false even when every ready cut is made, with no regard to the corners that other
//! cuts took, is false in every play. Among the rest, facts with no path between them cannot affect
//! each other, so the best plays of the parts add up to the best play of the room.

use super::circuit::{Circuit, Logic};
use super::lemma::{Because, Notebook};
use super::literal::{Lit, Var};
use super::play::Play;
use super::row::{Inequality, Row};

/// A problem on a circuit: make the required facts true, with the fewest literals of the cost true.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) circuit: Circuit,
    pub(super) required: Vec<Var>,
    /// A strike is here once for each stab.
    pub(super) cost: Vec<Lit>,
    pub(super) cap: Option<Cap>,
}

/// A second cost, which may not pass a limit.
#[derive(Clone)]
pub(super) struct Cap {
    pub(super) cost: Vec<Lit>,
    pub(super) most: u32,
    pub(super) because: Because,
}

impl Cap {
    pub(super) fn row(&self) -> Row {
        Row { says: Inequality::at_most(self.most.into(), &self.cost), because: self.because.clone() }
    }
}

/// A room taken apart.
pub(super) struct Split {
    /// Those with something required, or something to gain.
    pub(super) parts: Vec<Part>,
    /// The cost that no play avoids.
    pub(super) fixed_cost: u32,
}

impl Part {
    /// Splits it, or returns `None` if a required fact can never be true. The notebook learns why.
    pub(super) fn split(&self, book: &mut Notebook) -> Option<Split> {
        let circuit = &self.circuit;
        let relaxed = Play::relaxed(circuit);
        let is_live = |var: Var| relaxed.holds(var.is(true));
        let dead: Vec<Var> = circuit.vars().filter(|&var| !is_live(var)).collect();
        let lost = self.required.iter().copied().find(|&var| !is_live(var));
        if !dead.is_empty() {
            let among = dead.iter().copied().filter(|&var| circuit.logic[var] == Logic::Any);
            let never = book.first(&circuit.numbers, among, lost.map_or(dead.clone(), |lost| vec![lost]));
            book.rely_on(never);
        }
        if lost.is_some() {
            return None;
        }

        // Each live fact's part, and its name there.
        let mut homes: Vec<Option<(usize, Var)>> = vec![None; circuit.len()];
        let (mut parts, mut is_unseen) = (Vec::new(), circuit.vars().map(is_live).collect::<Vec<_>>());
        let gains = self.cost.iter().filter(|lit| !lit.is_positive()).map(|lit| lit.var());
        for seed in self.required.iter().copied().chain(gains) {
            if !is_unseen[seed] {
                continue;
            }
            let members = connected(circuit, seed, &mut is_unseen);
            members.iter().enumerate().for_each(|(at, &var)| homes[var] = Some((parts.len(), Var::new(at))));
            let circuit = circuit.restrict(&members, |var| Some(homes[var]?.1));
            parts.push(Self { circuit, required: Vec::new(), cost: Vec::new(), cap: None });
        }
        for (part, var) in self.required.iter().filter_map(|&var| homes[var]) {
            parts[part].required.push(var);
        }
        let mut fixed_cost = 0;
        for lit in &self.cost {
            match homes[lit.var()] {
                Some((part, var)) => parts[part].cost.push(var.is(lit.is_positive())),
                None => fixed_cost += u32::from(!lit.is_positive()),
            }
        }
        Some(Split { parts, fixed_cost })
    }

    /// If every corner must go: the same, but each that stays is only a cost. That always has a play to improve.
    pub(super) fn roughly(&self) -> Option<Self> {
        let cost = || self.required.iter().map(|gone| gone.is(false)).collect();
        (!self.required.is_empty() && !self.is_dig()).then(|| Self {
            required: Vec::new(),
            cost: cost(),
            ..self.clone()
        })
    }

    /// Whether it asks for a way to some targets, as opposed to every corner or the most gain.
    pub(super) fn is_dig(&self) -> bool {
        self.required.first().is_some_and(|&var| self.circuit.corner(var).is_none())
    }

    /// The `Free` facts that cost something while they are false.
    pub(super) fn squares_at_stake(&self) -> impl Iterator<Item = Var> {
        let priced = self.cost.iter().chain(self.cap.iter().flat_map(|cap| &cap.cost));
        priced.filter(|lit| !lit.is_positive()).map(|lit| lit.var())
    }

    /// Whether its cost is in squares left, so that more cuts tend to be better.
    pub(super) fn is_open_ended(&self) -> bool {
        self.required.is_empty() && self.cap.is_none()
    }
}

/// The unseen facts joined to this one, in their order in the circuit.
fn connected(circuit: &Circuit, seed: Var, is_unseen: &mut [bool]) -> Vec<Var> {
    let (mut members, mut next) = (vec![seed], 0);
    is_unseen[seed.index()] = false;
    while let Some(&var) = members.get(next) {
        next += 1;
        for &other in circuit.inputs(var).iter().chain(circuit.outputs(var)) {
            if std::mem::take(&mut is_unseen[other.index()]) {
                members.push(other);
            }
        }
    }
    members.sort_unstable();
    members
}
