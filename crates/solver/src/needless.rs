//! Strips a solution of every cut that could simply be left out.
//!
//! Most cuts can be judged from their neighbours alone. Only whether the player can still get
//! everywhere takes a replay, so the likely ones are left out together and a failure is bisected.

use tarstuff_cuts::cut_as;
use tarstuff_proof::{Position, replay};
use tarstuff_puzzle::{Action, Corner, Floor, Goal, Puzzle, Solution, Square, Step};

/// The solution without needless cuts. One that is illegal or misses the goal comes back as it is.
pub(crate) fn strip(puzzle: &Puzzle, mut solution: Solution) -> Solution {
    // The cuts that a replay has shown to be needed, and whether any cut has gone since the first of those.
    let mut pinned = Vec::new();
    let mut has_changed = false;
    loop {
        let spare = Schedule::new(puzzle, &solution).spare(&solution, &pinned);
        if spare.is_empty() {
            if !has_changed || pinned.is_empty() {
                return solution;
            }
            // What was needed before other cuts went may not be any more.
            pinned.clear();
            has_changed = false;
            continue;
        }
        let droppable = droppable_count(puzzle, &solution, &spare);
        pinned.extend(spare.get(droppable));
        has_changed |= droppable > 0;
        solution = without(&solution, &spare[..droppable]);
    }
}

/// How many of these cuts, from the first on, can be left out. It is mostly all or none, so those are tried first.
fn droppable_count(puzzle: &Puzzle, solution: &Solution, spare: &[Square]) -> usize {
    let works = |count| replay(puzzle, &without(solution, &spare[..count])).value.is_some();
    if works(spare.len()) {
        return spare.len();
    }
    let mut good = 0;
    let mut bad = spare.len();
    while bad - good > 1 {
        let count = if good == 0 { 1 } else { good.midpoint(bad) };
        if works(count) {
            good = count;
        } else {
            bad = count;
        }
    }
    good
}

/// The solution without blasts that gain nothing, and without switches that no cut follows.
pub(crate) fn strip_idle(puzzle: &Puzzle, solution: Solution) -> Solution {
    let mut steps = solution.steps().to_vec();
    let value = |steps: &[Step]| replay(puzzle, &steps.iter().cloned().collect()).value;
    for at in (0..steps.len()).rev() {
        match steps[at].actions() {
            [Action::Bomb(_)] => {
                let rest = [&steps[..at], &steps[at + 1..]].concat();
                if let Some(without_it) = value(&rest)
                    && let Some(with_it) = value(&steps)
                    && !puzzle.goal().prefers(with_it, without_it)
                {
                    steps = rest;
                }
            }
            [Action::Switch(_)] if steps[at..].iter().all(|step| step.cuts().next().is_none()) => {
                steps.remove(at);
            }
            [Action::Switch(_)] if steps[at] == steps[at + 1] => {
                steps.drain(at..=at + 1);
            }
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
        let room = puzzle.room();
        let never = vec![None; room.width() * room.height()];
        let mut schedule = Self { puzzle, cut: never.clone(), blasted: never };
        let uncut = Position::new(room, None);
        for (turn, step) in solution.steps().iter().enumerate() {
            for cut in step.cuts() {
                schedule.set(cut, Some(turn));
            }
            if let [Action::Bomb(bomb)] = *step.actions() {
                for at in uncut.blast(bomb).into_iter().filter_map(|square| room.position(square)) {
                    schedule.blasted[at].get_or_insert(turn);
                }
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
        let turn = self.cut_at(cut);
        let loss = self.loss_around(cut);
        self.set(cut, None);
        // Most cuts are plainly needed, and their neighbours' shapes need no look.
        let loses_more = self.loss_around(cut) > loss;
        self.set(cut, turn);
        if loses_more {
            return false;
        }
        let shapes = cut.neighbours().map(|square| self.shape(square));
        self.set(cut, None);
        // A later cut may now meet more corners than it did. Its kind must still be cut in that shape.
        let is_still_cuttable = |(square, before): (Square, u8)| {
            let after = self.shape(square);
            after == before || cut_as(after).is_some_and(|kind| cut_as(before) == Some(kind))
        };
        let is_spare = cut.neighbours().into_iter().zip(shapes).all(is_still_cuttable);
        if !is_spare {
            self.set(cut, turn);
        }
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
            square.corners().iter().any(|&k| room.encloses(k) && self.first_struck(k) == turn)
        };
        let is_lost = |&square: &Square| match self.puzzle.goal() {
            Goal::Clear | Goal::LeastLeft => lasts(square, None),
            Goal::MostBabies => room[square].floor != Floor::Pit && lasts(square, self.struck_at(square)),
            _ => room[square].target && lasts(square, None),
        };
        centre.neighbours().into_iter().chain([centre]).filter(is_lost).count()
    }

    fn taken_at(&self, corner: Corner) -> Option<usize> {
        self.puzzle.room().encloses(corner).then(|| self.first_struck(corner))?
    }

    fn first_struck(&self, corner: Corner) -> Option<usize> {
        corner.squares().into_iter().filter_map(|square| self.struck_at(square)).min()
    }

    fn struck_at(&self, square: Square) -> Option<usize> {
        self.cut_at(square).or(self.blasted[self.puzzle.room().position(square)?])
    }

    fn cut_at(&self, square: Square) -> Option<usize> {
        self.cut[self.puzzle.room().position(square)?]
    }

    fn set(&mut self, square: Square, turn: Option<usize>) {
        if let Some(at) = self.puzzle.room().position(square) {
            self.cut[at] = turn;
        }
    }
}
