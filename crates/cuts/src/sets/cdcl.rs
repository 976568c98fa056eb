//! Conflict-driven clause learning over sets of cuts, with linear constraints and unfounded sets.

mod activity;
mod analysis;
mod clauses;
mod linear;
mod propagation;
mod restarts;
mod solver;
mod trail;
mod unfounded;

pub(crate) use solver::{Cdcl, PackedSearch, SearchResult, Snapshot};
