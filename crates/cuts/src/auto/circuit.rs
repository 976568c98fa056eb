//! A room as a circuit of facts, each following from its inputs.
//!
//! Cutting only ever takes corners and frees floor. So a solution is a *set* of cuts: no two take the
//! same corner, and making whichever is ready uses them all up. The order never has to be searched.

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Corner, Square};

use super::literal::{Lists, Var};

/// How a fact follows from its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Logic {
    /// True when all are.
    All,
    /// A cut or an entrance: up to the player, once all are true.
    Choice,
    /// True when any is.
    Any,
}

#[derive(Clone, Debug)]
pub(super) struct Circuit {
    pub(super) facts: Vec<Fact>,
    /// What certificates call each fact.
    pub(super) numbers: Vec<u32>,
    pub(super) logic: Vec<Logic>,
    inputs: Lists<Var>,
    outputs: Lists<Var>,
}

impl Circuit {
    pub(super) fn new(facts: Vec<Fact>, numbers: Vec<u32>, logic: Vec<Logic>, inputs: Lists<Var>) -> Self {
        let edges = (0..facts.len())
            .flat_map(|to| inputs.get(to).iter().map(move |from| (from.index(), Var::new(to))));
        let outputs = Lists::grouped(facts.len(), &edges.collect::<Vec<_>>());
        Self { facts, numbers, logic, inputs, outputs }
    }

    pub(super) fn len(&self) -> usize {
        self.facts.len()
    }

    pub(super) fn vars(&self) -> impl DoubleEndedIterator<Item = Var> + use<> {
        (0..self.len()).map(Var::new)
    }

    pub(super) fn inputs(&self, var: Var) -> &[Var] {
        self.inputs.get(var.index())
    }

    pub(super) fn outputs(&self, var: Var) -> &[Var] {
        self.outputs.get(var.index())
    }

    pub(super) fn choices(&self) -> impl Iterator<Item = Var> {
        self.vars().filter(|&var| self.logic[var] == Logic::Choice)
    }

    /// The corner that this fact says is gone.
    pub(super) fn corner(&self, var: Var) -> Option<Corner> {
        match self.facts[var] {
            Fact::Took(corner, 0b1111) => Some(corner),
            _ => None,
        }
    }

    /// The square that this choice cuts.
    pub(super) fn square(&self, var: Var) -> Option<Square> {
        match self.facts[var] {
            Fact::Cut(square, _) => Some(square),
            _ => None,
        }
    }

    /// The square that a cut or a freeing is about.
    pub(super) fn place(&self, var: Var) -> Option<Square> {
        match self.facts[var] {
            Fact::Cut(square, _) | Fact::Free(square) | Fact::Took(Corner(square), _) => Some(square),
            _ => None,
        }
    }

    /// Whether at most one input can be chosen: a corner is taken once, and the player comes in once.
    pub(super) fn is_exclusive(&self, var: Var) -> bool {
        matches!(self.facts[var], Fact::Took(_, 0b1111) | Fact::Entered)
    }

    /// The exclusive facts that a choice uses up. For a cut, these are its corners.
    pub(super) fn takes(&self, choice: Var) -> impl Iterator<Item = Var> {
        self.outputs(choice).iter().copied().filter(|&output| self.is_exclusive(output))
    }

    /// The facts that say from where a corner was taken, with some repeats.
    pub(super) fn sides(&self, gone: Var) -> impl Iterator<Item = Var> {
        let is_side =
            move |&var: &Var| matches!(self.facts[var], Fact::Took(at, _) if Some(at) == self.corner(gone));
        self.inputs(gone).iter().flat_map(|&cut| self.outputs(cut)).copied().filter(is_side)
    }

    /// The inputs of some `Any` facts that can come true before all of them. One is needed.
    pub(super) fn helpers(&self, among: &[Var], is_among: &impl Fn(Var) -> bool) -> Vec<Var> {
        let inputs = among.iter().flat_map(|&fact| self.inputs(fact)).copied();
        let mut helpers: Vec<Var> = inputs.filter(|&input| !self.is_behind(input, is_among)).collect();
        helpers.sort_unstable();
        helpers.dedup();
        helpers
    }

    /// Whether a fact cannot come true before some fact of a set does.
    pub(super) fn is_behind(&self, var: Var, is_among: &impl Fn(Var) -> bool) -> bool {
        match self.logic[var] {
            Logic::Any => is_among(var),
            Logic::All | Logic::Choice => {
                self.inputs(var).iter().any(|&input| self.is_behind(input, is_among))
            }
        }
    }

    /// The circuit of these facts alone. `renamed` gives the place of each in the list, and `None` for any other.
    pub(super) fn restrict(&self, members: &[Var], renamed: impl Fn(Var) -> Option<Var>) -> Self {
        let mut inputs = Lists::new();
        members
            .iter()
            .for_each(|&var| inputs.push(self.inputs(var).iter().filter_map(|&input| renamed(input))));
        let facts = members.iter().map(|&var| self.facts[var]).collect();
        let numbers = members.iter().map(|&var| self.numbers[var]).collect();
        Self::new(facts, numbers, members.iter().map(|&var| self.logic[var]).collect(), inputs)
    }
}
