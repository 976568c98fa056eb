//! A play that was found for one question, and answers others without any search.

use std::sync::Arc;

use tarstuff_proof::{Position, replay};
use tarstuff_puzzle::{Action, Goal, Puzzle, Solution, Square, Step};
use tarstuff_search::Budget;

use super::question::Question;
use crate::after::starts_for;

/// A legal play, and what it shows. Its lists of squares are sorted.
pub(super) struct Witness {
    pub(super) play: Arc<Solution>,
    /// Whether it is as good as a solution must be.
    pub(super) is_good: bool,
    pub(super) cuts: Vec<Square>,
    covered: Vec<Square>,
    /// The targets that it gets together. Which of them can be reached depends on where the player came in,
    /// so there is a list for each entrance from which the play is legal.
    pub(super) hauls: Vec<Vec<Square>>,
}

impl Witness {
    /// `None` if the play is illegal.
    pub(super) fn new(puzzle: &Puzzle, standard: Option<u32>, play: Arc<Solution>) -> Option<Self> {
        let played = replay(puzzle, &play);
        if played.failure.is_some() {
            return None;
        }
        let after = &played.after;
        let mut hauls = Vec::new();
        if puzzle.goal() == Goal::Reach {
            for start in starts_for(puzzle, &play) {
                let end = Position::new(after, Some(start));
                hauls.push(sorted(after.targets().filter(|&target| end.can_walk_to(target))));
            }
        } else {
            hauls.push(sorted(after.targets().filter(|&target| after.kind(target).is_none())));
        }
        Some(Self {
            is_good: is_good(puzzle, standard, played.value),
            cuts: sorted(play.cuts()),
            covered: sorted(after.tarstuff().map(|(square, _)| square)),
            hauls,
            play,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        let squares = self.cuts.len() + self.covered.len() + self.hauls.iter().map(Vec::len).sum::<usize>();
        (size_of::<Self>() + squares * size_of::<Square>()) as u64 + bytes_of(&self.play)
    }

    /// Whether this play shows that the answer is yes. For a first cut, it does so with that cut moved to the
    /// front, which takes a replay and so is tried only within the budget.
    pub(super) fn shows(
        &self,
        question: &Question,
        puzzle: &Puzzle,
        standard: Option<u32>,
        budget: &Budget,
    ) -> bool {
        match question {
            Question::Avoiding(squares) => {
                self.is_good && !squares.iter().any(|square| has(&self.cuts, square))
            }
            Question::Uncover(square) => !has(&self.covered, square),
            Question::Targets(targets) => {
                self.hauls.iter().any(|haul| targets.iter().all(|target| has(haul, target)))
            }
            Question::FirstCut(square) => {
                self.is_good
                    && has(&self.cuts, square)
                    && budget.exceeded().is_none()
                    && is_good(puzzle, standard, replay(puzzle, &self.starting_with(*square)).value)
            }
            Question::After(opening) => self.is_good && self.play.steps().starts_with(opening.steps()),
            // A play does not show which mimic or switcher it used.
            Question::Without(_) => false,
        }
    }

    fn starting_with(&self, cut: Square) -> Solution {
        let first = Step::from(Action::Cut(cut));
        let rest = self.play.steps().iter().filter(|&step| *step != first).cloned();
        [first.clone()].into_iter().chain(rest).collect()
    }
}

/// About what a play takes in memory. Each step has an allocation of its own.
pub(super) fn bytes_of(play: &Solution) -> u64 {
    const STEP_BYTES: u64 = 96;
    play.steps().len() as u64 * STEP_BYTES
}

pub(super) fn has(sorted: &[Square], square: &Square) -> bool {
    sorted.binary_search(square).is_ok()
}

fn sorted(squares: impl Iterator<Item = Square>) -> Vec<Square> {
    let mut squares: Vec<Square> = squares.collect();
    squares.sort_unstable();
    squares.shrink_to_fit();
    squares
}

fn is_good(puzzle: &Puzzle, standard: Option<u32>, value: Option<u32>) -> bool {
    value.zip(standard).is_some_and(|(value, standard)| !puzzle.goal().prefers(standard, value))
}
