//! A room as a circuit of facts, each following from its inputs.
//!
//! Cutting only ever takes corners and frees floor. So a solution is a *set* of cuts: no two take the
//! same corner, and making whichever is ready uses them all up. The order never has to be searched.
//! More swords and switchers only add cuts, and a blast is one more choice, after the cuts within it.

use std::sync::Arc;

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Corner, Square};

use super::lists::Lists;
use super::literal::{Lit, Var};
use super::masks::ALL_FOUR;
use super::strikes::Stab;

/// How a fact follows from its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Logic {
    /// True when all are.
    All,
    /// A cut, a blast or an entrance: up to the player, once all are true.
    Choice,
    /// True when any is.
    Any,
}

#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    pub(crate) facts: Vec<Fact>,
    /// What certificates call each fact.
    pub(crate) numbers: Vec<u32>,
    pub(crate) logic: Vec<Logic>,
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
        let mut wires = Vec::with_capacity(inputs.size());
        for output in 0..facts.len() {
            wires.extend(inputs.get(output).iter().map(|input| (input.index(), Var::new(output))));
        }
        let outputs = Lists::grouped(facts.len(), &wires);
        Self { facts, numbers, logic, inputs, outputs, strikes }
    }

    pub(crate) fn len(&self) -> usize {
        self.facts.len()
    }

    pub(crate) fn wires(&self) -> u64 {
        self.inputs.size() as u64
    }

    /// What something takes that needs so many bytes for each fact, and so many for each input of one.
    pub(crate) fn bytes_at(&self, per_fact: u64, per_wire: u64) -> u64 {
        per_fact * self.len() as u64 + per_wire * self.wires()
    }

    pub(crate) fn vars(&self) -> impl DoubleEndedIterator<Item = Var> + use<> {
        (0..self.len()).map(Var::new)
    }

    /// For each fact, whether it is one of these.
    pub(crate) fn flags(&self, vars: impl IntoIterator<Item = Var>) -> Vec<bool> {
        let mut flags = vec![false; self.len()];
        for var in vars {
            flags[var] = true;
        }
        flags
    }

    pub(crate) fn inputs(&self, var: Var) -> &[Var] {
        self.inputs.get(var.index())
    }

    pub(crate) fn outputs(&self, var: Var) -> &[Var] {
        self.outputs.get(var.index())
    }

    /// How many of its inputs a fact waits for.
    pub(super) fn awaited(&self, var: Var) -> u16 {
        match self.logic[var] {
            Logic::Any => 1,
            Logic::All | Logic::Choice => self.inputs(var).len() as u16,
        }
    }

    pub(crate) fn choices(&self) -> impl Iterator<Item = Var> {
        self.vars().filter(|&var| self.logic[var] == Logic::Choice)
    }

    /// The choices that wait for nothing.
    pub(crate) fn first_choices(&self) -> impl Iterator<Item = Var> {
        self.choices().filter(|&choice| self.inputs(choice).is_empty())
    }

    /// The corner that this fact says is gone.
    pub(crate) fn corner(&self, var: Var) -> Option<Corner> {
        match self.facts[var] {
            Fact::Took(corner, ALL_FOUR) => Some(corner),
            _ => None,
        }
    }

    pub(crate) fn is_corner(&self, var: Var) -> bool {
        self.corner(var).is_some()
    }

    /// Whether `took` says from where the corner of `gone` was taken.
    pub(crate) fn is_side_of(&self, took: Var, gone: Var) -> bool {
        matches!(self.facts[took], Fact::Took(corner, _) if Some(corner) == self.corner(gone))
    }

    /// What this fact stabs, if it is a cut or a strike.
    pub(crate) fn stabs(&self, var: Var) -> impl Iterator<Item = Stab> {
        let (of_cut, of_strike) = match self.facts[var] {
            Fact::Cut(square, mask) => (Some((square, mask)), &[][..]),
            Fact::Strike(index) => (None, self.strikes.get(index as usize)),
            _ => (None, &[][..]),
        };
        of_cut.into_iter().chain(of_strike.iter().copied())
    }

    pub(crate) fn stab_count(&self, var: Var) -> u32 {
        self.stabs(var).count() as u32
    }

    /// The first square that this fact stabs.
    pub(crate) fn square(&self, var: Var) -> Option<Square> {
        self.stabs(var).next().map(|(square, _)| square)
    }

    /// Each cut and strike, once for each of its stabs on a square that counts.
    pub(crate) fn cuts(&self, counts: impl Fn(Square) -> bool) -> impl Iterator<Item = Lit> {
        let stabs = self.vars().flat_map(|var| self.stabs(var).map(move |(square, _)| (var, square)));
        stabs.filter(move |&(_, square)| counts(square)).map(|(var, _)| var.is(true))
    }

    /// The square that a fact is about, or for a corner the one that names it. The few facts about none get `0,0`.
    pub(crate) fn place(&self, var: Var) -> Square {
        match self.facts[var] {
            Fact::Took(corner, _)
            | Fact::Shaken(corner)
            | Fact::Spared(corner)
            | Fact::Claimed(corner)
            | Fact::Swept(corner) => corner.0,
            Fact::Stand(square, _)
            | Fact::Free(square)
            | Fact::Walk(square)
            | Fact::Near(square)
            | Fact::Start(square)
            | Fact::Blast(square)
            | Fact::Hit(square)
            | Fact::Burnt(square)
            | Fact::Settled(square) => square,
            _ => self.square(var).unwrap_or(Square::new(0, 0)),
        }
    }

    /// Whether at most one input can be chosen: a corner is taken once, and the player comes in once.
    pub(crate) fn is_exclusive(&self, var: Var) -> bool {
        matches!(self.facts[var], Fact::Took(_, ALL_FOUR) | Fact::Claimed(_) | Fact::Entered)
    }

    /// The exclusive facts that a choice uses up.
    pub(crate) fn takes(&self, choice: Var) -> impl Iterator<Item = Var> {
        self.outputs(choice).iter().copied().filter(|&output| self.is_exclusive(output))
    }

    /// The corners that a cut takes.
    pub(crate) fn corners(&self, cut: Var) -> impl Iterator<Item = Var> {
        self.outputs(cut).iter().copied().filter(|&output| self.is_corner(output))
    }

    /// The facts that say from where a corner was taken, with some repeats.
    pub(crate) fn sides(&self, gone: Var) -> impl Iterator<Item = Var> {
        let results = self.inputs(gone).iter().flat_map(|&cut| self.outputs(cut));
        results.copied().filter(move |&took| self.is_side_of(took, gone))
    }

    /// The inputs of some `Any` facts that can come true before all of them: their external support.
    /// One is needed.
    pub(crate) fn helpers(&self, among: &[Var], is_among: &impl Fn(Var) -> bool) -> Vec<Var> {
        debug_assert!(among.iter().all(|&fact| self.logic[fact] == Logic::Any && is_among(fact)));
        let inputs = among.iter().flat_map(|&fact| self.inputs(fact)).copied();
        let mut helpers: Vec<Var> = inputs.filter(|&input| !self.is_behind(input, is_among)).collect();
        helpers.sort_unstable();
        helpers.dedup();
        helpers
    }

    /// Whether a fact cannot come true before some fact of a set does.
    pub(crate) fn is_behind(&self, var: Var, is_among: &impl Fn(Var) -> bool) -> bool {
        match self.logic[var] {
            Logic::Any => is_among(var),
            Logic::All | Logic::Choice => {
                self.inputs(var).iter().any(|&input| self.is_behind(input, is_among))
            }
        }
    }

    /// The circuit of these facts alone. `renamed` gives the place of each in the list, and `None` for any other.
    pub(crate) fn restrict(&self, members: &[Var], renamed: impl Fn(Var) -> Option<Var>) -> Self {
        let mut inputs = Lists::new();
        for &var in members {
            inputs.push(self.inputs(var).iter().filter_map(|&input| renamed(input)));
        }
        let facts = members.iter().map(|&var| self.facts[var]).collect();
        let numbers = members.iter().map(|&var| self.numbers[var]).collect();
        let logic = members.iter().map(|&var| self.logic[var]).collect();
        Self::new(facts, numbers, logic, inputs, self.strikes.clone())
    }
}
