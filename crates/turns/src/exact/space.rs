//! A room as a game for the search crate.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use tarstuff_puzzle::Goal;
use tarstuff_search::{Cost, Game, Path};

use crate::problem::{Found, Problem};
use crate::rules::{Encoding, Input, Item, Spot, State, Turn};

/// A stored state has room for this many monsters, or for those at the start if they are more.
const MOST_MONSTERS: usize = 48;

pub(crate) struct Space<'a> {
    problem: &'a Problem,
    encoding: Encoding,
    /// The length to which every state is padded.
    words: usize,
    has_overflowed: AtomicBool,
}

pub(crate) struct Scratch<'a> {
    parent: State,
    turn: Turn<'a>,
    inputs: Vec<Input>,
    words: Vec<u64>,
}

impl<'a> Space<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let mut encoding = Encoding::new(&problem.layout);
        encoding.counts_moves = problem.costs.max_moves.is_some();
        encoding.counts_babies = problem.costs.goal == Goal::MostBabies;
        let is_potion = |&spot: &Spot| matches!(problem.layout.sites[spot].item, Some(Item::DoublePotion(_)));
        let potions = problem.layout.spots().filter(is_potion).count();
        let words_from = |root: &State| {
            let breeds = root.actors.iter().any(|actor| actor.breed.multiplies());
            let unborn = if breeds {
                (problem.layout.len() - 1).saturating_sub(root.actors.len() + potions)
            } else {
                root.counts.tarstuff as usize
            };
            let born = unborn.min(MOST_MONSTERS.saturating_sub(root.actors.len()));
            encoding.words_with(root, born, potions)
        };
        let living = problem.roots.iter().filter(|root| !problem.costs.is_lost(root));
        let words = living.map(words_from).max().unwrap_or(1);
        Self { problem, encoding, words, has_overflowed: false.into() }
    }

    /// Whether every state that was met could be stored. If not, the search proves nothing.
    pub(crate) fn is_complete(&self) -> bool {
        !self.has_overflowed.load(Relaxed)
    }

    pub(crate) fn solution_along(&self, path: &Path) -> Found {
        let mut scratch = self.scratch();
        let is_first = |root: &State| self.pack(root, &mut scratch.words) && scratch.words == path.states[0];
        let root = self.problem.roots.iter().position(is_first).expect("a path begins at a start");
        let input_between = |pair: &[Vec<u64>]| {
            let mut first = None;
            self.for_each_child(&pair[0], &mut scratch, |input, child| {
                if child == pair[1] {
                    first.get_or_insert(input);
                }
            });
            first.expect("each state of a path follows from the one before")
        };
        Found { root, inputs: path.states.windows(2).map(input_between).collect(), cost: path.cost }
    }

    /// Returns whether the game can go on or be won from there, and the state fits.
    fn pack(&self, state: &State, words: &mut Vec<u64>) -> bool {
        if self.problem.costs.is_lost(state) {
            return false;
        }
        self.encoding.encode(state, words);
        if words.len() > self.words {
            self.has_overflowed.store(true, Relaxed);
            return false;
        }
        words.resize(self.words, 0);
        true
    }

    fn unpack<'s>(&self, words: &[u64], scratch: &'s mut Scratch<'a>) -> &'s State {
        self.encoding.decode(&self.problem.layout, words, &mut scratch.parent);
        &scratch.parent
    }

    fn for_each_child(&self, words: &[u64], scratch: &mut Scratch<'a>, mut each: impl FnMut(Input, &[u64])) {
        self.unpack(words, scratch);
        let Scratch { parent, turn, inputs, words } = scratch;
        turn.state.clone_from(parent);
        turn.list_inputs(inputs);
        for &input in inputs.iter() {
            turn.state.clone_from(parent);
            turn.play(input);
            if self.pack(&turn.state, words) {
                each(input, words);
            }
        }
    }
}

impl<'a> Game for Space<'a> {
    type Scratch = Scratch<'a>;

    fn words(&self) -> usize {
        self.words
    }

    fn scratch(&self) -> Scratch<'a> {
        let root = &self.problem.roots[0];
        Scratch {
            parent: root.clone(),
            turn: Turn::resume(&self.problem.layout, root.clone()),
            inputs: Vec::new(),
            words: Vec::new(),
        }
    }

    fn starts(&self, mut emit: impl FnMut(&[u64])) {
        let mut words = Vec::new();
        for root in &self.problem.roots {
            if self.pack(root, &mut words) {
                emit(&words);
            }
        }
    }

    fn successors(&self, words: &[u64], scratch: &mut Scratch<'a>, mut emit: impl FnMut(&[u64], Cost)) {
        self.for_each_child(words, scratch, |_, child| emit(child, self.problem.costs.per_move()));
    }

    fn finish(&self, words: &[u64], scratch: &mut Scratch<'a>) -> Option<Cost> {
        self.problem.costs.finish(self.unpack(words, scratch))
    }

    fn estimate(&self, words: &[u64], scratch: &mut Scratch<'a>) -> Option<Cost> {
        self.problem.estimate(self.unpack(words, scratch))
    }
}
