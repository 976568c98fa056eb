//! The engine behind `auto`: it searches over sets of cuts, and proves every bound that it gives.
//!
//! A room becomes a [`circuit`], which is split into [`parts`]. Greedy plays and quick [`bounds`] settle the
//! easy ones. In each of the others, [`primal`] heuristics improve the incumbent while a [`branch`]-and-bound
//! tree raises the bound, with clause learning ([`cdcl`]) and a linear relaxation ([`lp`]) in each case.
//! Every bound is a lemma in the proof [`log`]. [`control`] runs it all.

mod bounds;
mod branch;
mod cdcl;
mod circuit;
mod control;
mod log;
mod lp;
mod memory;
mod parts;
mod primal;
#[cfg(test)]
mod tests;

pub use branch::Learning;
pub use control::{Keeper, KeptPart, prove, prove_with};

const UNPOISONED: &str = "no thread panics with the lock held";
