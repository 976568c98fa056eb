//! Primal heuristics: they find plays and improve them, and prove nothing.

mod dig;
mod improver;
mod lns;
mod sweep;

pub(crate) use dig::{dig, trimmed};
pub(crate) use improver::Improver;
pub(crate) use sweep::{EAGER, sweep};
