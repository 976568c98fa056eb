//! What the work on a part has learnt before it split the part into cases, as plain data for a checkpoint.

use serde::{Deserialize, Serialize};

use crate::sets::cdcl::PackedSearch;
use crate::sets::log::PackedLemma;
use crate::sets::lp::PackedRelaxation;

/// The rows of a relaxation and the best clauses of a search, with their proofs.
// Checkpoints store its JSON form, so the names of its fields and theirs must stay.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Learning {
    /// All of it supposes a play that costs less than this.
    pub(super) cutoff: u32,
    /// The rounds that went into it.
    pub(super) rounds: u32,
    pub(super) lemmas: Vec<PackedLemma>,
    pub(super) search: PackedSearch,
    pub(super) relaxation: PackedRelaxation,
}
