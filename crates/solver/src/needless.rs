//! Strips a solution of every cut that could simply be left out.
//!
//! Most cuts can be judged from their neighbours alone. Only whether the player can still get
//! everywhere takes a replay, so the likely ones are left out together and a failure is bisected.

use tarstuff_proof::{Position, replay};
use tarstuff_puzzle::{Action, Corner, Floor, Goal, Puzzle, Solution, Square, Step};

/// The solution without needless cuts. One that is illegal or misses the goal comes back as it is.
pub(crate) fn strip(puzzle: &Puzzle, mut solution: Solution) -> Solution {
    let (mut pinned, mut is_settled) = (Vec::new(), true);
    loop {
        let spare = Schedule::new(puzzle, &solution).spare(&solution, &pinned);
        if spare.is_empty() && (is_settled || pinned.is_empty()) {
            return solution;
        } else if spare.is_empty() {
            // What was needed before other cuts went may not be now.
            (pinned, is_settled) = (Vec::new(), true);
            continue;
        }
        let works = |count| replay(puzzle, &without(&solution, &spare[..count])).value.is_some();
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
        pinned.extend(spare.get(good));
        is_settled &= good == 0;
        solution = without(&solution, &spare[..good]);
    }
}

/// The solution without blasts that gain nothing, and without switches that no cut follows.
pub(crate) fn strip_idle(puzzle: &Puzzle, solution: Solution) -> Solution {
    let mut steps = solution.steps().to_vec();
    let value = |steps: &[Step]| replay(puzzle, &steps.iter().cloned().collect()).value;
    for at in (0..steps.len()).rev() {
        match steps[at].actions() {
            [Action::Bomb(_)] => {
                let rest = [&steps[..at], &steps[at + 1..]].concat();
                if value(&rest)
                    .zip(value(&steps))
                    .is_some_and(|(less, whole)| !puzzle.goal().prefers(whole, less))
                {
                    steps = rest;
                }
            }
            [Action::Switch(_)] if steps[at..].iter().all(|step| step.cuts().next().is_none()) => {
                _ = steps.remove(at)
            }
            [Action::Switch(_)] if steps[at] == steps[at + 1] => _ = steps.drain(at..=at + 1),
            _ => {}
        }
    }
    steps.into_iter().collect()
}

/// A switch that is no longer between two stabs becomes a step of its own.
fn without(solution: &Solution, dropped: &[Square]) -> Solution {
    let mut dropped = dropped.to_vec();
    dropped.sort_unstable();
    let is_kept =
        |action: &Action| !matches!(action, Action::Cut(square) if dropped.binary_search(square).is_ok());
    let is_cut = |action: &Action| matches!(action, Action::Cut(_));
    let mut steps = Vec::new();
    for step in solution.steps() {
        let mut stabs: Vec<Action> = step.actions().iter().copied().filter(is_kept).collect();
        let after = stabs.split_off(stabs.iter().rposition(is_cut).map_or(0, |last| last + 1));
        steps.extend(stabs.drain(..stabs.iter().position(is_cut).unwrap_or(0)).map(Step::from));
        steps.extend(Step::new(stabs).into_iter().chain(after.into_iter().map(Step::from)));
    }
    steps.into_iter().collect()
}

/// When each square is cut, and when it is first blasted. A corner goes with the first step that touches it.
struct Schedule<'a> {
    puzzle: &'a Puzzle,
    cut: Vec<Option<usize>>,
    blasted: Vec<Option<usize>>,
}

impl<'a> Schedule<'a> {
    fn new(puzzle: &'a Puzzle, solution: &Solution) -> Self {
        let (room, never) = (puzzle.room(), vec![None; puzzle.room().width() * puzzle.room().height()]);
        let (mut schedule, uncut) =
            (Self { puzzle, cut: never.clone(), blasted: never }, Position::new(room, None));
        for (turn, step) in solution.steps().iter().enumerate() {
            step.cuts().for_each(|cut| schedule.set(cut, Some(turn)));
            if let [Action::Bomb(bomb)] = *step.actions() {
                let hit = uncut.blast(bomb).into_iter().filter_map(|square| room.position(square));
                hit.for_each(|at| _ = schedule.blasted[at].get_or_insert(turn));
            }
        }
        schedule
    }

    /// The cuts, last first, that can go one after another as far as shapes and the value tell.
    fn spare(mut self, solution: &Solution, pinned: &[Square]) -> Vec<Square> {
        let cuts: Vec<Square> = solution.cuts().collect();
        cuts.into_iter().rev().filter(|cut| !pinned.contains(cut) && self.leave_out(*cut)).collect()
    }

    fn leave_out(&mut self, cut: Square) -> bool {
        let (turn, loss) = (self.cut_at(cut), self.loss_around(cut));
        let shapes = cut.neighbours().map(|square| self.shape(square));
        self.set(cut, None);
        // A later cut may now meet more corners than it did. Only gel, going from two to three, allows that.
        let is_still_cuttable = |(square, before): (Square, u8)| {
            let after = self.shape(square);
            after == before || matches!(before, 0b0101 | 0b1010) && after.count_ones() == 3
        };
        let is_spare =
            cut.neighbours().into_iter().zip(shapes).all(is_still_cuttable) && self.loss_around(cut) <= loss;
        self.set(cut, turn.filter(|_| !is_spare));
        is_spare
    }

    /// The corners that a square has when it is cut, as a mask. It is 0 if the square is not cut.
    fn shape(&self, square: Square) -> u8 {
        let Some(turn) = self.cut_at(square) else { return 0 };
        (0..)
            .zip(square.corners())
            .map(|(side, corner)| u8::from(self.taken_at(corner) == Some(turn)) << side)
            .sum()
    }

    /// What the goal loses on this square and its neighbours.
    fn loss_around(&self, centre: Square) -> usize {
        let room = self.puzzle.room();
        // Whether it has tarstuff until this turn, or with none, to the end.
        let lasts = |square: Square, turn| {
            square.corners().iter().any(|&k| room.encloses(k) && self.taken_at(k) == turn)
        };
        let is_lost = |&square: &Square| match self.puzzle.goal() {
            Goal::Clear | Goal::LeastLeft => lasts(square, None),
            Goal::MostBabies => room[square].floor != Floor::Pit && lasts(square, self.struck_at(square)),
            _ => room[square].target && lasts(square, None),
        };
        centre.neighbours().into_iter().chain([centre]).filter(is_lost).count()
    }

    fn taken_at(&self, corner: Corner) -> Option<usize> {
        let first = corner.squares().into_iter().filter_map(|square| self.struck_at(square)).min();
        first.filter(|_| self.puzzle.room().encloses(corner))
    }

    fn struck_at(&self, square: Square) -> Option<usize> {
        self.cut_at(square).or(self.blasted[self.puzzle.room().position(square)?])
    }

    fn cut_at(&self, square: Square) -> Option<usize> {
        self.cut[self.puzzle.room().position(square)?]
    }

    fn set(&mut self, square: Square, turn: Option<usize>) {
        self.puzzle.room().position(square).into_iter().for_each(|at| self.cut[at] = turn);
    }
}
