//! The cut model: the player walks freely between cuts, and babies are counted and vanish.
//!
//! This crate is a part of `tarstuff-solver`, and no library of its own.

#![doc(hidden)]

mod board;
mod objective;
mod sets;
mod shapes;
mod states;

pub use objective::{Objective, Progress};
pub use sets::{Keeper, KeptPart, Learning, prove, prove_with};
pub use shapes::cut_as;
pub use states::search_states;
