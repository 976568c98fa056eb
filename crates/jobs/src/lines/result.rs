//! A puzzle's result, or why it has none.

use std::time::Duration;

use serde::Serialize;
use tarstuff_hold::Assumptions;
use tarstuff_puzzle::turns::Direction;
use tarstuff_puzzle::{AnyPuzzle, Claim, Square};
use tarstuff_solver::{Answer, Limit, Stats};

use crate::input::{BadInput, Input};
use crate::words;

#[derive(Serialize)]
pub struct ResultLine<'a> {
    name: &'a str,
    source: &'a str,
    #[serde(flatten)]
    claim: &'a Claim,
    /// For blobs, where it is known even without a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<bool>,
    start: Option<Square>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub demo: Option<&'a str>,
    reason: &'a str,
    limit: Option<&'static str>,
    seconds: f64,
    pub certificate: Option<&'a str>,
    stats: Stats,
    #[serde(flatten)]
    assumptions: Option<&'a Assumptions>,
}

#[derive(Serialize)]
pub struct ErrorLine<'a> {
    name: &'a str,
    source: &'a str,
    status: &'static str,
    error: &'a str,
}

impl<'a> ResultLine<'a> {
    pub fn new(input: &'a Input, answer: &'a Answer, elapsed: Duration) -> Self {
        Self {
            solvable: matches!(input.puzzle, AnyPuzzle::Blobs(_)).then_some(answer.claim.bound.is_some()),
            start: answer.start,
            facing: answer.facing,
            reason: &answer.reason,
            limit: answer.limit.map(words::limit),
            seconds: elapsed.as_secs_f64(),
            stats: answer.stats,
            ..Self::untried(input, &answer.claim)
        }
    }

    pub(crate) fn untried(input: &'a Input, claim: &'a Claim) -> Self {
        Self {
            name: input.puzzle.name(),
            source: &input.source,
            claim,
            solvable: None,
            start: None,
            facing: None,
            demo: None,
            reason: "the batch ended before it was tried",
            limit: Some(words::limit(Limit::Interrupt)),
            seconds: 0.0,
            certificate: None,
            stats: Stats::default(),
            assumptions: input.assumptions.as_ref(),
        }
    }
}

impl<'a> ErrorLine<'a> {
    pub fn new(bad: &'a BadInput) -> Self {
        Self { name: &bad.name, source: &bad.source, status: "error", error: &bad.message }
    }
}
