//! Lists the solutions that cut different squares.
//!
//! No solution's cuts include all of another's. So a solution that is not listed avoids one square of each
//! that is, and the list is whole once no play avoids any such choice of squares.

use std::collections::{BTreeSet, HashSet};

use tarstuff_cuts::{Objective, prove};
use tarstuff_puzzle::{Overrides, Solution, Square};

use super::inquiry::Inquiry;
use super::{Finding, Question};
use crate::InternalError;
use crate::needless::strip_idle;

type Squares = BTreeSet<Square>;

/// Up to `most` solutions, and whether they are all. That is `None` if a limit was hit first.
pub(super) fn list(
    inquiry: &mut Inquiry,
    most: usize,
) -> Result<(Vec<Solution>, Option<bool>), InternalError> {
    let mut listed: Vec<(Solution, Squares)> = Vec::new();
    let (mut todo, mut seen, mut refuted) = (vec![Squares::new()], HashSet::new(), Vec::<Squares>::new());
    let ending = loop {
        let Some(avoided) = todo.pop() else { break Some(true) };
        if refuted.iter().any(|fewer| fewer.is_subset(&avoided)) {
            continue;
        }
        if !listed.iter().any(|(_, cuts)| cuts.is_disjoint(&avoided)) {
            let question = Question::Avoiding(avoided.iter().copied().collect());
            match inquiry.answer_all(std::slice::from_ref(&question), 100)?.remove(0) {
                Finding::Yes(_) if listed.len() == most => break Some(false),
                Finding::Yes(play) => {
                    let Some(solution) = fewest_within(inquiry, &play) else { break None };
                    listed.push((solution.clone(), solution.cuts().collect()));
                }
                finding @ Finding::No(_) => {
                    inquiry.report(question, finding);
                    refuted.push(avoided);
                    continue;
                }
                Finding::Undecided => break None,
            }
        } else if inquiry.budget.exceeded().is_some() {
            break None;
        }
        let cuts =
            listed.iter().map(|(_, cuts)| cuts).find(|cuts| cuts.is_disjoint(&avoided)).into_iter().flatten();
        let avoidable = cuts.filter(|&&cut| !inquiry.is_refuted(&Question::Avoiding(vec![cut])));
        todo.extend(
            avoidable.map(|&cut| &avoided | &Squares::from([cut])).filter(|more| seen.insert(more.clone())),
        );
    };
    Ok((listed.into_iter().map(|(solution, _)| solution).collect(), ending))
}

/// The solution with the fewest cuts among those that cut only squares which this play cuts.
fn fewest_within(inquiry: &Inquiry, play: &Solution) -> Option<Solution> {
    let (cuts, mut within): (Squares, _) = (play.cuts().collect(), Overrides::default());
    within.forbid = inquiry
        .puzzle
        .room()
        .tarstuff()
        .map(|(square, _)| square)
        .filter(|square| !cuts.contains(square))
        .collect();
    let puzzle = inquiry.puzzle.to_setup().into_puzzle(&within).ok()?;
    let budget = inquiry.budget.part(inquiry.budget.remaining(), u64::MAX);
    let (outcome, _) = prove(&puzzle, Objective::ValueThenFewestCuts, 1, &budget, &|_| ());
    outcome.solution.filter(|_| outcome.limit.is_none()).map(|solution| strip_idle(&puzzle, solution))
}
