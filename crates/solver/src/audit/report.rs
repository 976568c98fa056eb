//! What an audit finds.

use tarstuff_proof::{Certificate, Replay};
use tarstuff_puzzle::Solution;
use tarstuff_turns::Route;

use super::question::Question;
use crate::Answer;

/// How the intended solution stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It works, and none is better.
    Optimal,
    /// It works, but another is better or does without a lynchpin.
    Shortcut,
    /// It is illegal or misses the goal.
    Broken,
    /// It works, and a limit was hit before it was proven best. Or it is a demo in which tarstuff grows.
    Undecided,
}

/// The answer to one question.
#[derive(Clone, Debug)]
pub enum Finding {
    /// Yes, as this play shows.
    Yes(Solution),
    /// No, with its certificate if [`crate::Options::certify`] asked for one.
    No(Option<Box<Certificate>>),
    /// A limit was hit.
    Undecided,
}

/// All that an audit found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// How the intended solution stands.
    pub verdict: Verdict,
    /// The intended solution and what came of it. `None` if none was given and none was found, or if
    /// [`Self::grows_on_turn`] is set.
    pub intended: Option<(Solution, Replay)>,
    /// The turn of the demo on which tarstuff first grows, if that keeps the cut model from judging it.
    pub grows_on_turn: Option<u32>,
    /// The best solution.
    pub best: Answer,
    /// Every question that was answered no or left undecided, and every one about a trick.
    pub findings: Vec<(Question, Finding)>,
    /// Solutions that cut different squares.
    pub solutions: Vec<Solution>,
    /// Whether those are all. `None` if a limit was hit first.
    pub solutions_are_all: Option<bool>,
    /// What came of [`super::Brief::attempt`]. If a step is illegal, only those before it are judged.
    pub attempt: Option<Replay>,
    /// The number of steps of the attempt after which no solution was left.
    pub hopeless_after: Option<usize>,
    /// Each way round the intended solution that the turn model could play, with its keys.
    pub confirmed: Vec<(Solution, Route)>,
}

impl Audit {
    /// The best solution, if it is better than the intended one.
    pub fn shortcut(&self) -> Option<&Solution> {
        better(&self.best, self.intended.as_ref()?.1.value)
    }

    /// Whether no limit was hit.
    pub fn is_complete(&self) -> bool {
        self.best.claim.status.is_decided()
            && self.solutions_are_all.is_some()
            && !self.findings.iter().any(|(_, finding)| matches!(finding, Finding::Undecided))
    }
}

/// The best solution, if it is better than one of this worth.
pub(super) fn better(best: &Answer, worth: Option<u32>) -> Option<&Solution> {
    let is_better = best.claim.goal.prefers(best.claim.value?, worth?);
    best.claim.solution.as_ref().filter(|_| is_better)
}
