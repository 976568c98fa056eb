//! A certificate, and what its top-level fields claim.

use std::fmt::Display;

use serde::Serialize;
use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Claim, Puzzle, Solution};

use super::check::{Question, refute};
use super::format::Proof;
use super::refusal::{Refusal, malformed};
use super::replay::replay;
use super::{blobs, exhaustive};

/// A claim about a puzzle, with all that it takes to check it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// The puzzle.
    pub puzzle: AnyPuzzle,
    /// What is claimed about it.
    pub claim: Claim,
    /// Why nothing beats the bound.
    pub proof: AnyProof,
    /// Why `impossible` may not hold in the level that the puzzle was taken from. Nothing checks this.
    pub caveat: Option<String>,
}

/// A proof, in the rules for its kind of puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum AnyProof {
    /// About a room in the cut model.
    Cuts(Proof),
    /// About blobs.
    Blobs(blobs::Proof),
}

impl AnyProof {
    /// The proof, if it is about a room in the cut model.
    pub fn as_cuts(&self) -> Option<&Proof> {
        if let Self::Cuts(proof) = self { Some(proof) } else { None }
    }

    /// The first format that has all its rules, which is the one that its file must state.
    pub(crate) fn format(&self) -> u32 {
        match self {
            Self::Blobs(proof) if proof.landmarks.is_some() => 2,
            Self::Cuts(proof) if proof.exhaustive => 2,
            Self::Blobs(_) | Self::Cuts(_) => 1,
        }
    }
}

impl From<Proof> for AnyProof {
    fn from(proof: Proof) -> Self {
        Self::Cuts(proof)
    }
}

impl From<blobs::Proof> for AnyProof {
    fn from(proof: blobs::Proof) -> Self {
        Self::Blobs(proof)
    }
}

impl Certificate {
    /// Puts a certificate together, without checking it.
    pub fn new(puzzle: impl Into<AnyPuzzle>, claim: Claim, proof: impl Into<AnyProof>) -> Self {
        Self { puzzle: puzzle.into(), claim, proof: proof.into(), caveat: None }
    }

    /// Whether its puzzle has the same room and goal as this one, or the same blobs. Names do not matter.
    pub fn is_about(&self, puzzle: &AnyPuzzle) -> bool {
        match (&self.puzzle, puzzle) {
            (AnyPuzzle::Cuts(own), AnyPuzzle::Cuts(other)) => {
                own.room() == other.room() && own.goal() == other.goal()
            }
            (AnyPuzzle::Blobs(own), AnyPuzzle::Blobs(other)) => own.blobs() == other.blobs(),
            _ => false,
        }
    }

    /// Checks the claim: replays the solution, and verifies every step of the proof.
    pub fn check(&self) -> Result<(), Refusal> {
        match (&self.puzzle, &self.proof) {
            (AnyPuzzle::Cuts(puzzle), AnyProof::Cuts(proof)) => self.check_cuts(puzzle, proof),
            (AnyPuzzle::Blobs(puzzle), AnyProof::Blobs(proof)) => self.check_blobs(puzzle, proof),
            _ => Err(malformed("its proof is for another game than its puzzle")),
        }
    }

    fn check_goal(&self) -> Result<(), Refusal> {
        let goal = &self.claim.goal;
        if *goal != self.puzzle.goal() {
            return Err(Refusal::Claim(format!(
                "the goal is {goal}, but the puzzle's is {}",
                self.puzzle.goal()
            )));
        }
        Ok(())
    }

    /// Whether the top-level fields fit a solution of this worth, and each other.
    fn check_fields(&self, worth: Option<u32>) -> Result<(), Refusal> {
        let Claim { goal, status, value, bound, solution, tie_break } = &self.claim;
        if worth != *value {
            return Err(Refusal::Claim(format!(
                "the value is {}, but should be {}",
                shown(*value),
                shown(worth)
            )));
        }
        if worth.is_some_and(|worth| bound.is_none_or(|bound| goal.prefers(worth, bound))) {
            return Err(Refusal::Claim(format!("the solution beats the bound {}", shown(*bound))));
        }
        // The status depends on whether there is a solution, not on its steps.
        let best = solution.as_ref().and(worth).map(|worth| (Solution::default(), worth));
        let due = Claim::new(*goal, best, *bound, *tie_break).status;
        if due != *status {
            return Err(Refusal::Claim(format!(
                "the status is {status}, but the other fields make it {due}"
            )));
        }
        Ok(())
    }

    fn check_blobs(&self, puzzle: &BlobPuzzle, proof: &blobs::Proof) -> Result<(), Refusal> {
        self.check_goal()?;
        if self.claim.tie_break.is_some() {
            return Err(Refusal::Claim("blobs have no tie-break".to_owned()));
        }
        let played = self.claim.solution.as_ref().map(|solution| blobs::replay(puzzle, solution));
        let worth = played.map(|played| worth(played.failure, played.value)).transpose()?;
        self.check_fields(worth)?;
        blobs::check(puzzle, self.claim.bound, proof)
    }

    fn check_cuts(&self, puzzle: &Puzzle, proof: &Proof) -> Result<(), Refusal> {
        self.check_goal()?;
        let Claim { goal, bound, solution, tie_break, .. } = &self.claim;
        let played = solution.as_ref().map(|solution| replay(puzzle, solution));
        let cuts = played.as_ref().map(|played| played.cuts);
        let worth = played.map(|played| worth(played.failure, played.value)).transpose()?;
        self.check_fields(worth)?;
        let fewer_cuts = match (tie_break, worth) {
            (None, _) => None,
            (Some(tie), Some(value)) if cuts == Some(tie.cuts) && !goal.counts_cuts() => {
                Some(Question::FewerCuts { value, cuts: tie.bound })
            }
            _ => {
                let cause = "the tie-break does not fit the goal and the solution's cuts";
                return Err(Refusal::Claim(cause.to_owned()));
            }
        };
        if proof.exhaustive {
            if !proof.steps.is_empty() || !proof.tie_break.is_empty() {
                return Err(malformed("its proof is exhaustive, and has steps too"));
            }
            return exhaustive::check(puzzle, &self.claim);
        }
        refute(puzzle, Question::Beats(*bound), &proof.steps)?;
        fewer_cuts.map_or(Ok(()), |question| refute(puzzle, question, &proof.tie_break))
    }
}

/// The value of a solution that was replayed.
fn worth(failure: Option<impl Display>, value: Option<u32>) -> Result<u32, Refusal> {
    match failure {
        Some(failure) => Err(Refusal::Claim(format!("the solution is illegal at {failure}"))),
        None => value.ok_or_else(|| Refusal::Claim("the solution does not meet the goal".to_owned())),
    }
}

fn shown(number: Option<u32>) -> String {
    number.map_or("null".to_owned(), |number| number.to_string())
}
