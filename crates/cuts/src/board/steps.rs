//! The steps that can be played in a position.

use tarstuff_puzzle::{Action, Square};

use super::grid::Grid;
use super::kinds::Kinds;
use super::position::Position;

impl Position<'_> {
    /// Calls `each` with the actions of every legal step. Several stabs come only where they touch,
    /// since others can be made one after another.
    pub(crate) fn for_each_step(&mut self, mut each: impl FnMut(&Self, &[Action])) {
        self.reach();
        for y in 0..self.board.height() {
            for square in Grid::squares_in(y, self.cuttable(y, self.kinds)) {
                each(self, &[Action::Cut(square)]);
                if self.board.swords > 1 {
                    self.stab_again(&mut vec![Action::Cut(square)], &mut vec![square], self.kinds, &mut each);
                }
            }
        }
        if self.board.has_extras {
            for switcher in self.switchers() {
                each(self, &[Action::Switch(switcher)]);
            }
            for bomb in self.bombs.squares().filter(|&bomb| self.may_go_off(bomb)) {
                each(self, &[Action::Bomb(bomb)]);
            }
        }
    }

    fn may_go_off(&self, bomb: Square) -> bool {
        let hit = self.board.blasts.chain(bomb, |other| self.bombs.contains(other));
        self.board.count(|y| hit[y] & self.bombs[y] & self.board.forbidden[y]) == 0
    }

    /// Carries a step on with one more stab beside an earlier one, with or without a switch before it.
    fn stab_again(
        &self,
        actions: &mut Vec<Action>,
        stabs: &mut Vec<Square>,
        kinds: Kinds,
        each: &mut impl FnMut(&Self, &[Action]),
    ) {
        let mut earlier = self.board.blank();
        stabs.iter().for_each(|&stab| earlier.insert(stab));
        let length = actions.len();
        for switcher in [None].into_iter().chain(self.switchers().map(Some)) {
            let kinds = switcher.map_or(kinds, |switcher| kinds.after(switcher));
            for y in 0..self.board.height() {
                for square in Grid::squares_in(y, earlier.near(y) & !earlier[y] & self.cuttable(y, kinds)) {
                    actions.extend(switcher.map(Action::Switch).into_iter().chain([Action::Cut(square)]));
                    stabs.push(square);
                    each(self, actions);
                    if stabs.len() < self.board.swords {
                        self.stab_again(actions, stabs, kinds, each);
                    }
                    stabs.pop();
                    actions.truncate(length);
                }
            }
        }
    }
}
