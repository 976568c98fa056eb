//! The cut model: the player walks freely between cuts, and babies are counted and vanish.
//!
//! This crate is a part of `tarstuff-solver`, and no library of its own.

#![doc(hidden)]

mod auto;
mod board;
mod explore;
mod outcome;

pub use auto::{Keeper, KeptPart, prove, prove_with};
pub use explore::{Method, explore};
pub use outcome::{Objective, Outcome, Progress};
