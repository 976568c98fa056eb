//! Bounds that need no search, the duals in which every linear bound is stated, and a part's gap.

pub(crate) mod counting;
mod duals;
mod gap;
mod guide;
pub(crate) mod landmarks;
mod matching;

pub(crate) use duals::{Duals, LEAST_DUAL, SCALE, reduced_cost_constraint};
pub(crate) use gap::{Bounds, Gap};
pub(crate) use guide::Guide;
pub(crate) use matching::{Matching, domino, is_plain};
