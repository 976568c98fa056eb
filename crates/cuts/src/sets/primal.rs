//! Primal heuristics: they find plays and improve them, and prove nothing.

mod anneal;
mod dig;
mod improver;
mod lns;
mod sweep;
mod waste;

pub(crate) use dig::{dig, trimmed};
pub(crate) use improver::Improver;
pub(crate) use sweep::{EAGER, sweep};
