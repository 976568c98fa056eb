//! A room as a circuit of facts, each following from its inputs.
//!
//! Cutting only ever takes corners and frees floor. So a solution is a *set* of cuts: no two take the
//! same corner, and making whichever is ready uses them all up. The order never has to be searched.
//! More swords and switchers only add cuts, and a blast is one more choice, after the cuts within it.

use std::sync::Arc;

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Corner, Square};

use super::literal::{Lists, Lit, Var};
use super::strikes::Stab;

/// How a fact follows from its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Logic {
    /// True when all are.
    All,
    /// A cut, a blast or an entrance: up to the player, once all are true.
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
    strikes: Arc<Lists<Stab>>,
}

impl Circuit {
    pub(super) fn new(
        facts: Vec<Fact>,
        numbers: Vec<u32>,
        logic: Vec<Logic>,
        inputs: Lists<Var>,
        strikes: Arc<Lists<Stab>>,
    ) -> Self {
        let edges = (0..facts.len())
            .flat_map(|to| inputs.get(to).iter().map(move |from| (from.index(), Var::new(to))));
        let outputs = Lists::grouped(facts.len(), &edges.collect::<Vec<_>>());
        Self { facts, numbers, logic, inputs, outputs, strikes }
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

    /// What this fact stabs, if it is a cut or a strike.
    pub(super) fn stabs(&self, var: Var) -> impl Iterator<Item = Stab> {
        let (one, more) = match self.facts[var] {
            Fact::Cut(square, mask) => (Some((square, mask)), &[][..]),
            Fact::Strike(index) => (None, self.strikes.get(index as usize)),
            _ => (None, &[][..]),
        };
        one.into_iter().chain(more.iter().copied())
    }

    /// The first square that this fact stabs.
    pub(super) fn square(&self, var: Var) -> Option<Square> {
        self.stabs(var).next().map(|(square, _)| square)
    }

    /// Each cut and strike, once for each of its stabs on a square that counts.
    pub(super) fn cuts(&self, counts: impl Fn(Square) -> bool) -> impl Iterator<Item = Lit> {
        let stabs = self.vars().flat_map(|var| self.stabs(var).map(move |(square, _)| (var, square)));
        stabs.filter(move |&(_, square)| counts(square)).map(|(var, _)| var.is(true))
    }

    /// The square that a cut or a freeing is about.
    pub(super) fn place(&self, var: Var) -> Option<Square> {
        match self.facts[var] {
            Fact::Free(square) | Fact::Burnt(square) | Fact::Took(Corner(square), _) => Some(square),
            _ => self.square(var),
        }
    }

    /// Whether at most one input can be chosen: a corner is taken once, and the player comes in once.
    pub(super) fn is_exclusive(&self, var: Var) -> bool {
        matches!(self.facts[var], Fact::Took(_, 0b1111) | Fact::Claimed(_) | Fact::Entered)
    }

    /// The exclusive facts that a choice uses up.
    pub(super) fn takes(&self, choice: Var) -> impl Iterator<Item = Var> {
        self.outputs(choice).iter().copied().filter(|&output| self.is_exclusive(output))
    }

    /// The corners that a cut takes.
    pub(super) fn corners(&self, cut: Var) -> impl Iterator<Item = Var> {
        self.outputs(cut).iter().copied().filter(|&output| self.corner(output).is_some())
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
        Self::new(
            facts,
            numbers,
            members.iter().map(|&var| self.logic[var]).collect(),
            inputs,
            self.strikes.clone(),
        )
    }
}
