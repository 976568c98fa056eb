//! Runs the stages: from a puzzle to its outcome and proof, within a budget.

mod crew;
mod exhaust;
mod keep;
mod perform;
mod prove;
mod root;
mod task;
mod team;
mod totals;

pub use keep::{Keeper, KeptPart};
pub use prove::{prove, prove_with};
#[cfg(test)]
pub(crate) use totals::value_of;
