//! Strips a solution of every cut that could simply be left out.
//!
//! Most cuts can be judged from their neighbours alone. Only whether the player can still get
//! everywhere takes a replay, so the likely ones are left out together and a failure is bisected.

use tarstuff_proof::replay;
use tarstuff_puzzle::{Corner, Floor, Goal, Kind, Puzzle, Solution, Square};

/// The solution without needless cuts. One that is illegal or misses the goal comes back as it is.
pub(crate) fn strip(puzzle: &Puzzle, mut cuts: Vec<Square>) -> Vec<Square> {
    let (mut pinned, mut is_settled) = (Vec::new(), true);
    loop {
        let spare = Schedule::new(puzzle, &cuts).spare(&cuts, &pinned);
        if spare.is_empty() && (is_settled || pinned.is_empty()) {
            return cuts;
        } else if spare.is_empty() {
            // What was needed before other cuts went may not be now.
            (pinned, is_settled) = (Vec::new(), true);
            continue;
        }
        let without = |count: usize| -> Vec<Square> {
            let dropped = &spare[..count];
            let is_kept =
                |(at, _): &(usize, &Square)| dropped.binary_search_by(|other| at.cmp(other)).is_err();
            cuts.iter().enumerate().filter(is_kept).map(|(_, &cut)| cut).collect()
        };
        let works = |count| replay(puzzle, &Solution::from_cuts(without(count))).value.is_some();
        let (mut good, mut bad) = (0, spare.len() + 1);
        while bad - good > 1 {
            let count = if bad > spare.len() {
                spare.len()
            } else if good == 0 {
                1
            } else {
                good.midpoint(bad)
            };
            if works(count) { good = count } else { bad = count }
        }
        pinned.extend(spare.get(good).map(|&at| cuts[at]));
        is_settled &= good == 0;
        cuts = without(good);
    }
}

/// When each square is cut. A corner goes with the first cut that touches it.
struct Schedule<'a> {
    puzzle: &'a Puzzle,
    turns: Vec<Option<usize>>,
}

impl<'a> Schedule<'a> {
    fn new(puzzle: &'a Puzzle, cuts: &[Square]) -> Self {
        let mut schedule = Self { puzzle, turns: vec![None; puzzle.room().width() * puzzle.room().height()] };
        cuts.iter().enumerate().for_each(|(turn, &cut)| schedule.set(cut, Some(turn)));
        schedule
    }

    /// The turns, last first, whose cuts can go one after another as far as shapes and the value tell.
    fn spare(mut self, cuts: &[Square], pinned: &[Square]) -> Vec<usize> {
        (0..cuts.len())
            .rev()
            .filter(|&turn| !pinned.contains(&cuts[turn]) && self.leave_out(cuts[turn], turn))
            .collect()
    }

    fn leave_out(&mut self, cut: Square, turn: usize) -> bool {
        let room = self.puzzle.room();
        let freed: Vec<Corner> =
            cut.corners().into_iter().filter(|&k| self.taken_at(k) == Some(turn)).collect();
        self.set(cut, None);
        // A later cut would meet more corners than it did. Only gel, going from two to three, allows that.
        let is_still_cuttable = |square: Square| {
            let taken = square.corners().into_iter().filter(|&k| self.taken_at(k) == self.turn(square));
            room.kind(square) == Some(Kind::Gel) && taken.count() == 3
        };
        let mut heirs = freed.iter().filter_map(|&corner| {
            let turn = self.taken_at(corner)?;
            corner.squares().into_iter().find(|&square| self.turn(square) == Some(turn))
        });
        if heirs.all(is_still_cuttable) {
            let after = self.loss_around(cut);
            self.set(cut, Some(turn));
            if after <= self.loss_around(cut) {
                self.set(cut, None);
                return true;
            }
        }
        self.set(cut, Some(turn));
        false
    }

    /// What the goal loses on this square and its neighbours.
    fn loss_around(&self, centre: Square) -> usize {
        let room = self.puzzle.room();
        let is_covered =
            |square: Square| square.corners().iter().any(|&k| room.encloses(k) && self.taken_at(k).is_none());
        let is_lost = |&square: &Square| match self.puzzle.goal() {
            Goal::Clear | Goal::LeastLeft => is_covered(square),
            Goal::Uncover | Goal::Reach | Goal::MostTargets => room[square].target && is_covered(square),
            Goal::MostBabies => {
                room[square].floor != Floor::Pit && (self.turn(square).is_some() || is_covered(square))
            }
        };
        centre.neighbours().into_iter().chain([centre]).filter(is_lost).count()
    }

    fn taken_at(&self, corner: Corner) -> Option<usize> {
        let first = corner.squares().into_iter().filter_map(|square| self.turn(square)).min();
        first.filter(|_| self.puzzle.room().encloses(corner))
    }

    fn turn(&self, square: Square) -> Option<usize> {
        self.turns[self.puzzle.room().position(square)?]
    }

    fn set(&mut self, square: Square, turn: Option<usize>) {
        self.puzzle.room().position(square).into_iter().for_each(|at| self.turns[at] = turn);
    }
}
