//! The least that the rest of a solution can cost, for each goal.
//!
//! It allows walls, pits and forbidden squares, but no second sword, switcher or bomb.
//!
//! No square or corner is shared between kinds, so the bounds for tar, mud and gel add up. Mud can
//! always go, [`Matching`] says how much tar must stay, and [`StuckGel`] which gel must.
//!
//! An estimate is a [`Tally`]: every solution loses at least that many squares, and one that loses
//! no more makes at least that many cuts. A solution that does lose more costs more whatever its
//! cuts, so the tally's cost is a lower bound under either objective.

use tarstuff_puzzle::Goal;

use super::counting::{gel_cuts, squares_enclosing};
use super::matching::Matching;
use super::scoring::{Scoring, Tally};
use super::stuck_gel::StuckGel;
use crate::board::{Board, Grid, Position};

pub(super) struct Estimator {
    matching: Matching,
    stuck_gel: StuckGel,
    /// The squares that a solution has to uncover if it is to meet the estimate.
    to_uncover: Grid,
    /// Where the player could walk if all went well.
    best_reach: Grid,
}

impl Estimator {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            matching: Matching::new(board),
            stuck_gel: StuckGel::new(board),
            to_uncover: board.blank(),
            best_reach: board.blank(),
        }
    }

    /// `None` if the goal cannot be met from here.
    pub(super) fn estimate(&mut self, position: &Position, scoring: &Scoring) -> Option<Tally> {
        let board = position.board;
        let goal = scoring.goal;
        let stuck = self.stuck_gel.squares(position);
        let stuck_lost = board.count(|y| stuck[y] & scoring.wanted[y]);
        if goal.counts_cuts() && stuck_lost > 0 {
            return None;
        }
        if goal == Goal::Reach {
            self.best_reach.clear();
            self.best_reach.insert(position.entrance().expect("a puzzle with this goal has a player"));
            self.best_reach.flood(|y| board.floor[y] & !stuck[y]);
            if board.count(|y| board.targets[y] & !self.best_reach[y]) > 0 {
                return None;
            }
        }
        // For most babies, pits are first counted like any other square.
        let wanted = if goal == Goal::MostBabies { &board.tarstuff } else { &scoring.wanted };
        self.to_uncover.set(|y| wanted[y] & position.tarstuff[y] & !stuck[y]);
        if goal == Goal::MostTargets && !scoring.minds_cuts() {
            return Some(Tally { lost: stuck_lost, cuts: 0 });
        }

        let to_free = |kind: &Grid, y| kind[y] & position.corners[y] & self.to_uncover.corners_touching(y);
        let [tar, mud, gel] =
            [&board.tar, &board.mud, &board.gel].map(|kind| board.count(|y| to_free(kind, y)));
        let pairs = self.matching.most_pairs(|y| to_free(&board.tar, y));
        let unpaired = tar - 2 * pairs;
        let cuts = pairs + mud + gel_cuts(gel);

        match goal {
            Goal::Clear => (unpaired == 0).then_some(Tally { lost: 0, cuts }),
            // A corner with no partner among those to free needs a cut of its own.
            Goal::Uncover | Goal::Reach | Goal::MostTargets => {
                Some(Tally { lost: stuck_lost, cuts: cuts + unpaired })
            }
            Goal::LeastLeft => Some(Tally { lost: stuck_lost + squares_enclosing(unpaired), cuts }),
            Goal::MostBabies => {
                // Stopping early never pays: one cut less leaves at least one square more of mud, or
                // two of tar. Each three corners of gel cost a cut or at least as many squares.
                let all_gel = board.count(|y| board.gel[y] & position.corners[y]);
                let gel_lost = gel_cuts(all_gel).max(board.count(|y| stuck[y]));
                let lost = pairs + squares_enclosing(unpaired) + mud + gel_lost;
                // Any of those squares may be a pit, which had no baby to lose.
                Some(match board.count(|y| board.pits[y] & position.tarstuff[y]) {
                    0 => Tally { lost, cuts: pairs + mud },
                    pits => Tally { lost: lost.saturating_sub(pits).max(stuck_lost), cuts: 0 },
                })
            }
            _ => unreachable!("a puzzle has a goal of the cut model"),
        }
    }
}
