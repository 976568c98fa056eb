//! A room as a game for the search crate.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use tarstuff_puzzle::turns::Key;
use tarstuff_search::{Cost, Game, Path};

use super::Problem;
use super::beam::Found;
use super::packing::Packing;
use crate::rules::{Ending, State, Turn};

pub(super) struct Space<'a> {
    problem: &'a Problem,
    packing: Packing,
    has_overflowed: AtomicBool,
}

pub(super) struct Scratch<'a> {
    parent: State,
    turn: Turn<'a>,
    words: Vec<u64>,
}

impl<'a> Space<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            packing: Packing::new(&problem.stage, &problem.aim, &problem.roots),
            has_overflowed: false.into(),
        }
    }

    /// Whether every state that was met could be stored. If not, the search proves nothing.
    pub(super) fn is_complete(&self) -> bool {
        !self.has_overflowed.load(Relaxed)
    }

    pub(super) fn keys_along(&self, path: &Path) -> Found {
        let mut scratch = self.scratch();
        let is_first = |root: &State| self.pack(root, &mut scratch.words) && scratch.words == path.states[0];
        let root = self.problem.roots.iter().position(is_first).expect("a path begins at a start");
        let key_between = |pair: &[Vec<u64>]| {
            let mut keys = Vec::new();
            self.for_each_child(&pair[0], &mut scratch, |key, child| {
                keys.extend((child == pair[1]).then_some(key))
            });
            keys[0]
        };
        Found { root, keys: path.states.windows(2).map(key_between).collect(), cost: path.cost }
    }

    /// Returns whether the game can go on or be won from there, and the state fits.
    fn pack(&self, state: &State, words: &mut Vec<u64>) -> bool {
        if matches!(state.ending, Some(Ending::Died(_)))
            || self.problem.aim.max_turns.is_some_and(|most| state.turn > most)
        {
            return false;
        }
        let fits = self.packing.pack(&self.problem.stage, state, words);
        if !fits {
            self.has_overflowed.store(true, Relaxed);
        }
        fits
    }

    fn for_each_child(&self, words: &[u64], scratch: &mut Scratch<'a>, mut each: impl FnMut(Key, &[u64])) {
        self.packing.unpack(&self.problem.stage, words, &mut scratch.parent);
        for key in Key::ALL.into_iter().filter(|_| scratch.parent.ending.is_none()) {
            scratch.turn.state.clone_from(&scratch.parent);
            scratch.turn.play(key);
            if self.pack(&scratch.turn.state, &mut scratch.words) {
                each(key, &scratch.words);
            }
        }
    }
}

impl<'a> Game for Space<'a> {
    type Scratch = Scratch<'a>;

    fn words(&self) -> usize {
        self.packing.words()
    }

    fn scratch(&self) -> Scratch<'a> {
        let root = &self.problem.roots[0];
        Scratch {
            parent: root.clone(),
            turn: Turn::resume(&self.problem.stage, root.clone()),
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
        self.for_each_child(words, scratch, |_, child| emit(child, self.problem.aim.per_turn()));
    }

    fn finish(&self, words: &[u64], scratch: &mut Scratch<'a>) -> Option<Cost> {
        self.packing.unpack(&self.problem.stage, words, &mut scratch.parent);
        self.problem.aim.finish(&scratch.parent)
    }

    fn estimate(&self, words: &[u64], scratch: &mut Scratch<'a>) -> Option<Cost> {
        let Problem { stage, aim, estimator, .. } = self.problem;
        self.packing.unpack(stage, words, &mut scratch.parent);
        estimator.estimate(stage, aim, &scratch.parent)
    }
}
