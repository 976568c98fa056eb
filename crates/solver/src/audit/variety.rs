//! Lists the solutions that cut different squares.
//!
//! No solution's cuts include all of another's. So a solution that is not listed avoids one square of each
//! that is, and the list is whole once no play avoids any such choice of squares.

use std::collections::{BTreeSet, HashSet};

use tarstuff_cuts::{Objective, prove};
use tarstuff_puzzle::{Overrides, Solution, Square};

use super::inquiry::Inquiry;
use super::question::Question;
use super::report::Finding;
use super::witness::bytes_of;
use crate::InternalError;
use crate::needless::strip_idle;

type Squares = BTreeSet<Square>;

/// What a small set of squares takes in memory, and what each square adds.
const SET_BYTES: u64 = 160;
const SQUARE_BYTES: u64 = 24;

pub(super) struct Variety {
    pub(super) solutions: Vec<Solution>,
    /// `None` if a limit was hit first.
    pub(super) are_all: Option<bool>,
}

/// Up to `most` solutions.
pub(super) fn list(inquiry: &mut Inquiry, most: usize) -> Result<Variety, InternalError> {
    let mut solutions = Vec::new();
    let mut listed_cuts: Vec<Squares> = Vec::new();
    let mut todo = vec![Squares::new()];
    let mut seen = HashSet::new();
    let mut refuted: Vec<Squares> = Vec::new();
    let are_all = loop {
        let Some(avoided) = todo.pop() else { break Some(true) };
        if refuted.iter().any(|fewer| fewer.is_subset(&avoided)) {
            continue;
        }
        let cuts = match listed_cuts.iter().find(|cuts| cuts.is_disjoint(&avoided)) {
            Some(_) if inquiry.budget.exceeded().is_some() => break None,
            Some(cuts) => cuts.clone(),
            None => {
                let question = Question::Avoiding(avoided.iter().copied().collect());
                let play = match inquiry.answer_one(&question, 100)? {
                    Finding::Yes(play) => play,
                    Finding::Undecided => break None,
                    finding @ Finding::No(_) => {
                        inquiry.findings.push((question, finding));
                        refuted.push(avoided);
                        continue;
                    }
                };
                if solutions.len() == most {
                    break Some(false);
                }
                let Some(solution) = fewest_within(inquiry, &play) else { break None };
                let cuts: Squares = solution.cuts().collect();
                if !inquiry.make_room(bytes_of(&solution) + bytes_of_set(cuts.len())) {
                    break None;
                }
                solutions.push(solution);
                listed_cuts.push(cuts.clone());
                cuts
            }
        };
        // Each choice is kept twice: as seen, and as to do or refuted.
        if !inquiry.make_room(2 * cuts.len() as u64 * bytes_of_set(avoided.len() + 1)) {
            break None;
        }
        for cut in cuts {
            if inquiry.is_refuted(&Question::Avoiding(vec![cut])) {
                continue;
            }
            let mut more = avoided.clone();
            more.insert(cut);
            if seen.insert(more.clone()) {
                todo.push(more);
            }
        }
    };
    Ok(Variety { solutions, are_all })
}

fn bytes_of_set(squares: usize) -> u64 {
    SET_BYTES + squares as u64 * SQUARE_BYTES
}

/// The solution with the fewest cuts among those that cut only squares which this play cuts.
fn fewest_within(inquiry: &Inquiry, play: &Solution) -> Option<Solution> {
    let cuts: Squares = play.cuts().collect();
    let tarstuff = inquiry.puzzle.room().tarstuff().map(|(square, _)| square);
    let mut within = Overrides::default();
    within.forbid = tarstuff.filter(|square| !cuts.contains(square)).collect();
    let puzzle = inquiry.puzzle.to_setup().into_puzzle(&within).ok()?;
    let (outcome, _) = prove(&puzzle, Objective::ValueThenFewestCuts, 1, &inquiry.phase(100), &|_| ());
    if outcome.limit.is_some() {
        return None;
    }
    Some(strip_idle(&puzzle, outcome.solution?))
}
