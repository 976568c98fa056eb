//! The same game as a [`Space`], move for move, for a room that fits a [`WordBoard`].

use tarstuff_puzzle::Goal;
use tarstuff_search::{Cost, Game};

use super::scoring::Tally;
use super::space::{Scratch, Space};
use crate::board::{Bits, WordBoard};

pub(super) struct WordSpace<'a> {
    space: &'a Space<'a>,
    board: WordBoard<'a>,
    /// What it costs to cut each square.
    costs: Vec<Cost>,
    /// The squares that should lose their tarstuff.
    wanted: Bits,
    /// Play cannot stop while one of these bits of the state is set.
    in_the_way: u64,
}

impl<'a> WordSpace<'a> {
    pub(super) fn new(space: &'a Space<'a>) -> Option<Self> {
        let board = WordBoard::new(space.board)?;
        let wanted = board.among(&space.scoring.wanted);
        Some(Self {
            space,
            costs: board.squares().iter().map(|&square| space.scoring.cost_of_cut(square)).collect(),
            wanted,
            in_the_way: if space.scoring.goal.counts_cuts() { board.corners_of(wanted) } else { 0 },
            board,
        })
    }
}

impl<'a> Game for WordSpace<'a> {
    type Scratch = Scratch<'a>;

    fn words(&self) -> usize {
        1
    }

    fn scratch(&self) -> Scratch<'a> {
        self.space.scratch()
    }

    fn starts(&self, emit: impl FnMut(&[u64])) {
        self.space.starts(emit);
    }

    #[inline]
    fn successors(&self, state: &[u64], _: &mut Scratch<'a>, mut emit: impl FnMut(&[u64], Cost)) {
        self.board.for_each_cut(state[0], |number, child| emit(&[child], self.costs[number]));
    }

    fn has_uniform_cost(&self) -> bool {
        self.space.has_uniform_cost()
    }

    #[inline]
    fn finish(&self, state: &[u64], scratch: &mut Scratch<'a>) -> Option<Cost> {
        if state[0] & self.in_the_way != 0 {
            return None;
        }
        if self.space.scoring.goal == Goal::Reach {
            return self.space.finish(state, scratch);
        }
        let lost = (self.board.tarstuff(state[0]) & self.wanted).count_ones();
        Some(self.space.scoring.cost(Tally { lost, cuts: 0 }))
    }

    fn estimate(&self, state: &[u64], scratch: &mut Scratch<'a>) -> Option<Cost> {
        self.space.estimate(state, scratch)
    }
}
