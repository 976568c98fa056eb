//! The cut model: the player walks freely between cuts, and babies are counted and vanish.

mod auto;
mod board;
mod explore;
mod outcome;

pub use auto::{Keeper, KeptPart, prove, prove_with};
pub use explore::{Method, explore};
pub use outcome::{Objective, Outcome, Progress};
