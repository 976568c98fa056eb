//! The words that proofs about blobs are written in.

use serde::{Deserialize, Deserializer, Serialize};
use tarstuff_puzzle::Square;

use crate::trusted::refusal::Refusal;

/// The most moats in a proof.
pub const MAX_MOATS: usize = 20_000;
/// The most states in a proof.
pub const MAX_STATES: usize = 500_000;
/// The most blobs in a state, and in each arrangement that one step leads to.
pub const MAX_STATE_BLOBS: usize = 64;
/// The most squares that all the entries of the landmarks list together.
pub const MAX_LANDMARK_SQUARES: usize = 1_000_000;
/// The weight among landmarks that stands for one poke.
pub const POKE_WEIGHT: u32 = 10_000;

/// Several arguments, of which the strongest counts. With all empty, the colours alone are the proof.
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
    /// Places that need a poke. With these, and only then, a certificate has format 2.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "not_null")]
    pub landmarks: Option<Landmarks>,
}

/// Format 1 has no such field, not even as `null`.
fn not_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Landmarks>, D::Error> {
    Landmarks::deserialize(deserializer).map(Some)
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

/// Weighted statements about where every solution pokes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Landmarks {
    /// A poke's price is [`POKE_WEIGHT`], less this on a light square and plus this on a dark one.
    pub tilt: i32,
    /// Squares among which one is poked.
    pub zones: Vec<Zone>,
    /// Pokes that need an earlier one.
    pub links: Vec<Link>,
    /// Pokes whose children need another.
    pub follow_ups: Vec<FollowUp>,
}

/// The squares around a core that cannot die out unless one of them is poked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// A crowd, or an island: squares with no blob beside them, whose blobs cannot die out on their own.
    pub core: Vec<Square>,
    /// Further squares of the zone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub more: Vec<Square>,
    /// Its share in the count.
    pub weight: u32,
}

/// If a poke on one square brings the first blob to the next, a blob was there to be poked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    /// The square that is poked first.
    pub from: Square,
    /// A square beside it that starts empty.
    pub to: Square,
    /// Its share in the count.
    pub weight: u32,
}

/// Pokes that leave a crowd, so that one more is needed near it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FollowUp {
    /// One blob of the start, or two squares side by side.
    pub pokes: Vec<Square>,
    /// The squares of the crowd.
    pub crowd: Vec<Square>,
    /// Its share in the count.
    pub weight: u32,
}

/// Refuses the entry at this index of a list.
pub(super) fn refuse(rule: &'static str, index: usize, cause: impl Into<String>) -> Refusal {
    Refusal::Step { list: "proof", number: index + 1, rule, cause: cause.into() }
}
