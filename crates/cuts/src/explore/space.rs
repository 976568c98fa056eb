//! A puzzle as a game for the search crate.

use tarstuff_puzzle::{Goal, Square};
use tarstuff_search::{Cost, Game};

use super::estimate::Estimator;
use super::scoring::{Scoring, Tally};
use crate::board::{Board, Position};

pub(super) struct Space<'a> {
    pub(super) board: &'a Board,
    pub(super) scoring: &'a Scoring,
}

pub(super) struct Scratch<'a> {
    position: Position<'a>,
    child: Vec<u64>,
    estimator: Estimator,
}

impl<'a> Space<'a> {
    /// The cuts that lead through these states. Where two squares free the same corners, it is the cheaper.
    pub(super) fn cuts_along(&self, states: &[Vec<u64>]) -> Vec<Square> {
        let mut scratch = self.scratch();
        let cut_between = |pair: &[Vec<u64>]| {
            let mut squares = Vec::new();
            self.for_each_child(&pair[0], &mut scratch, |square, child| {
                squares.extend((child == pair[1]).then_some(square));
            });
            let cheapest = squares.into_iter().min_by_key(|&square| self.scoring.cost_of_cut(square));
            cheapest.expect("each state of a path is one cut from the last")
        };
        states.windows(2).map(cut_between).collect()
    }

    fn for_each_child(&self, state: &[u64], scratch: &mut Scratch<'a>, mut each: impl FnMut(Square, &[u64])) {
        let Scratch { position, child, .. } = scratch;
        position.load(state);
        position.for_each_cut(|square| {
            child.copy_from_slice(state);
            self.board.cut_unchecked(child, square);
            each(square, child);
        });
    }
}

impl<'a> Game for Space<'a> {
    type Scratch = Scratch<'a>;

    fn words(&self) -> usize {
        self.board.words()
    }

    fn scratch(&self) -> Scratch<'a> {
        Scratch {
            position: Position::new(self.board),
            child: vec![0; self.words()],
            estimator: Estimator::new(self.board),
        }
    }

    fn starts(&self, mut emit: impl FnMut(&[u64])) {
        self.board.starts().for_each(|state| emit(&state));
    }

    fn successors(&self, state: &[u64], scratch: &mut Scratch<'a>, mut emit: impl FnMut(&[u64], Cost)) {
        self.for_each_child(state, scratch, |square, child| emit(child, self.scoring.cost_of_cut(square)));
    }

    fn finish(&self, state: &[u64], Scratch { position, .. }: &mut Scratch<'a>) -> Option<Cost> {
        position.load(state);
        let lost = self.board.count(|y| position.tarstuff[y] & self.scoring.wanted[y]);
        let is_met = match self.scoring.goal {
            Goal::Clear | Goal::Uncover => lost == 0,
            Goal::Reach => {
                lost == 0 && {
                    let reach = position.reach();
                    self.board.count(|y| self.board.targets[y] & !reach[y]) == 0
                }
            }
            Goal::MostBabies | Goal::LeastLeft | Goal::MostTargets => true,
        };
        is_met.then(|| self.scoring.cost(Tally { lost, cuts: 0 }))
    }

    fn estimate(&self, state: &[u64], scratch: &mut Scratch<'a>) -> Option<Cost> {
        scratch.position.load(state);
        scratch.estimator.estimate(&scratch.position, self.scoring).map(|tally| self.scoring.cost(tally))
    }
}
