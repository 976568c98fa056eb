//! All six goals as one cost to minimise.
//!
//! Three goals count cuts. The others count *lost* squares:
//!
//! | goal | a square is lost if it | value |
//! |---|---|---|
//! | least-left | keeps its tarstuff | lost |
//! | most-targets | is a target and keeps its tarstuff | targets - lost |
//! | most-babies | has tarstuff, is no pit, and keeps it or is cut or blasted | such squares - lost |
//!
//! To break ties by cuts, a cut costs 1 and a lost square more than all cuts together.

use tarstuff_puzzle::{Action, Goal, Square};
use tarstuff_search::Cost;

use crate::board::{Board, Grid, Position};
use crate::objective::Objective;

/// What a solution, or the rest of one, comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) lost: u32,
    pub(super) cuts: u32,
}

pub(super) struct Scoring {
    pub(super) goal: Goal,
    /// The squares that should lose their tarstuff.
    pub(super) wanted: Grid,
    wanted_count: u32,
    per_lost: Cost,
    per_cut: Cost,
}

impl Scoring {
    pub(super) fn new(board: &Board, goal: Goal, objective: Objective) -> Self {
        let mut wanted = board.blank();
        wanted.set(|y| match goal {
            Goal::Clear | Goal::LeastLeft => board.tarstuff[y],
            Goal::MostBabies => board.tarstuff[y] & !board.pits[y],
            _ => board.targets[y],
        });
        let (per_lost, per_cut) = match objective {
            Objective::Value | Objective::AsGoodAs(_) if !goal.counts_cuts() => (1, 0),
            // No square is cut twice.
            _ => (board.count(|y| board.tarstuff[y]) + 1, 1),
        };
        Self { goal, wanted_count: board.count(|y| wanted[y]), wanted, per_lost, per_cut }
    }

    pub(super) fn cost(&self, tally: Tally) -> Cost {
        tally.lost * self.per_lost + tally.cuts * self.per_cut
    }

    pub(super) fn cost_of_cut(&self, square: Square) -> Cost {
        let loses_baby = self.goal == Goal::MostBabies && self.wanted.contains(square);
        self.cost(Tally { lost: loses_baby.into(), cuts: 1 })
    }

    pub(super) fn cost_of(&self, action: Action, position: &Position) -> Cost {
        match action {
            Action::Cut(square) => self.cost_of_cut(square),
            Action::Bomb(bomb) if self.goal == Goal::MostBabies => {
                let hit = position.board.blasts.chain(bomb, |other| position.bombs.contains(other));
                let lost = position.board.count(|y| hit[y] & position.tarstuff[y] & self.wanted[y]);
                self.cost(Tally { lost, cuts: 0 })
            }
            _ => 0,
        }
    }

    /// Whether the number of cuts is part of the cost.
    pub(super) fn minds_cuts(&self) -> bool {
        self.per_cut > 0
    }

    /// A solution's cost, or a bound on it, in the goal's own units.
    pub(super) fn value(&self, cost: Cost) -> u32 {
        let lost = cost / self.per_lost;
        match self.goal {
            Goal::LeastLeft => lost,
            Goal::MostBabies | Goal::MostTargets => self.wanted_count - lost,
            _ => cost,
        }
    }

    /// The fewest cuts of any solution as good as the best one, given a bound on all costs.
    pub(super) fn cuts_bound(&self, bound: Cost, best: Option<Cost>) -> u32 {
        if !self.goal.counts_cuts() && best.is_some_and(|best| self.value(best) == self.value(bound)) {
            bound % self.per_lost
        } else {
            0
        }
    }
}
