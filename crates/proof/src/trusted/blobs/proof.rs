//! The words that proofs about blobs are written in.

use serde::{Deserialize, Serialize};
use tarstuff_puzzle::Square;

use crate::trusted::refusal::Refusal;

/// The most moats in a proof.
pub const MAX_MOATS: usize = 20_000;
/// The most states in a proof.
pub const MAX_STATES: usize = 500_000;
/// The most blobs in a state, and in each arrangement that one step leads to.
pub const MAX_STATE_BLOBS: usize = 64;

/// Three arguments, of which the strongest counts. With all empty, the colours alone are the proof.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Proof {
    /// Crowds, all of one colour.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub crowds: Vec<Crowd>,
    /// Moats that do not touch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moats: Vec<Moat>,
    /// Arrangements that are closed under play.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<State>,
}

/// Blobs of one colour with fewer neighbours than they are, so that a poke is needed near them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crowd {
    /// Where they are.
    pub blobs: Vec<Square>,
    /// Its share in the pokes that also serve other crowds.
    pub weight: u32,
}

/// An empty band around blobs that cannot die out on their own. Distances are along rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moat {
    /// Where distances are measured from.
    pub centre: Square,
    /// The blobs inside are at most this far away.
    pub inner: u32,
    /// All others are at least this far away.
    pub outer: u32,
}

/// An arrangement, which stands for its shifts, turns and mirrors too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    /// Where the blobs are.
    pub blobs: Vec<Square>,
    /// Exterminating them takes at least this many pokes.
    pub pokes: u32,
    /// A crowd among them. It may be empty if a blob is alone, or one colour has more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crowd: Vec<Square>,
}

/// Refuses the entry at this index of a list.
pub(super) fn refuse(rule: &'static str, index: usize, cause: impl Into<String>) -> Refusal {
    Refusal::Step { list: "proof", number: index + 1, rule, cause: cause.into() }
}
