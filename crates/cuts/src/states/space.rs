//! A puzzle as a game for the search crate.

use tarstuff_puzzle::{Action, Goal, Solution, Step};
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
    /// The steps that lead through these states. Where two do the same, it is the cheaper and shorter.
    pub(super) fn steps_along(&self, states: &[Vec<u64>]) -> Solution {
        let mut scratch = self.scratch();
        let step_between = |pair: &[Vec<u64>]| {
            let mut steps = Vec::new();
            self.for_each_child(&pair[0], &mut scratch, |actions, child, cost| {
                if child == pair[1] {
                    steps.push((cost, actions.to_vec()));
                }
            });
            let cheapest = steps.into_iter().min_by_key(|(cost, actions)| (*cost, actions.len()));
            cheapest
                .and_then(|(_, actions)| Step::new(actions))
                .expect("each state of a path is one step from the last")
        };
        states.windows(2).map(step_between).collect()
    }

    fn for_each_child(
        &self,
        state: &[u64],
        scratch: &mut Scratch<'a>,
        mut each: impl FnMut(&[Action], &[u64], Cost),
    ) {
        let Scratch { position, child, .. } = scratch;
        position.load(state);
        position.for_each_step(|position, actions| {
            child.copy_from_slice(state);
            for &action in actions {
                self.board.apply(child, action);
            }
            let cost = actions.iter().map(|&action| self.scoring.cost_of(action, position)).sum();
            each(actions, child, cost);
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
        self.for_each_child(state, scratch, |_, child, cost| emit(child, cost));
    }

    fn has_uniform_cost(&self) -> bool {
        let mut costs = self.board.tarstuff.squares().map(|square| self.scoring.cost_of_cut(square));
        let first = costs.next();
        !self.board.has_extras && costs.all(|cost| Some(cost) == first)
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
            _ => true,
        };
        is_met.then(|| self.scoring.cost(Tally { lost, cuts: 0 }))
    }

    fn estimate(&self, state: &[u64], scratch: &mut Scratch<'a>) -> Option<Cost> {
        // The invariants hold for one sword alone.
        if self.board.has_extras {
            return Some(0);
        }
        scratch.position.load(state);
        scratch.estimator.estimate(&scratch.position, self.scoring).map(|tally| self.scoring.cost(tally))
    }
}
