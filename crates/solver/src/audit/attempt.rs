//! Finds the step at which an attempt became hopeless. Once it is, it stays so, which allows bisection.

use tarstuff_proof::replay;
use tarstuff_puzzle::Solution;

use super::inquiry::Inquiry;
use super::question::Question;
use super::report::Finding;
use crate::InternalError;

/// Of the time that is left, for each question.
const PERCENT_EACH: u32 = 30;

/// The number of steps after which no solution was left. `None` if one is left after all its legal steps,
/// or a limit was hit.
pub(super) fn hopeless_after(
    inquiry: &mut Inquiry,
    attempt: &Solution,
) -> Result<Option<usize>, InternalError> {
    let legal = match replay(inquiry.puzzle, attempt).failure {
        Some(failure) => failure.step - 1,
        None => attempt.steps().len(),
    };
    // There is hope after fewer steps than `low`, and none after `high`, if that is one of them.
    let mut low = 0;
    let mut high = legal + 1;
    let mut refuted = None;
    while low < high {
        let steps = low.midpoint(high);
        let question = Question::After(attempt.steps()[..steps].iter().cloned().collect());
        match inquiry.answer_one(&question, PERCENT_EACH)? {
            Finding::Yes(_) => low = steps + 1,
            finding @ Finding::No(_) => {
                high = steps;
                refuted = Some((question, finding));
            }
            Finding::Undecided => {
                inquiry.findings.push((question, Finding::Undecided));
                return Ok(None);
            }
        }
    }
    let Some(refuted) = refuted else { return Ok(None) };
    inquiry.findings.push(refuted);
    Ok(Some(high))
}
