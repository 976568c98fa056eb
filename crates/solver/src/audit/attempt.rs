//! Finds the step at which an attempt became hopeless. Once it is, it stays so, which allows bisection.

use tarstuff_proof::replay;
use tarstuff_puzzle::Solution;

use super::inquiry::Inquiry;
use super::{Finding, Question};
use crate::InternalError;

/// The number of steps after which no solution was left. `None` if one is left after all its legal steps,
/// or a limit was hit.
pub(super) fn hopeless_after(
    inquiry: &mut Inquiry,
    attempt: &Solution,
) -> Result<Option<usize>, InternalError> {
    let legal =
        replay(inquiry.puzzle, attempt).failure.map_or(attempt.steps().len(), |failure| failure.step - 1);
    // There is hope after fewer steps than `low`, and none after `high`, if that is one of them.
    let (mut low, mut high, mut refuted) = (0, legal + 1, None);
    while low < high {
        let steps = low.midpoint(high);
        let question = Question::After(attempt.steps()[..steps].iter().cloned().collect());
        match inquiry.answer_all(std::slice::from_ref(&question), 30)?.remove(0) {
            Finding::Yes(_) => low = steps + 1,
            finding @ Finding::No(_) => (high, refuted) = (steps, Some((question, finding))),
            Finding::Undecided => {
                inquiry.report(question, Finding::Undecided);
                return Ok(None);
            }
        }
    }
    Ok(refuted.map(|(question, finding)| {
        inquiry.report(question, finding);
        high
    }))
}
