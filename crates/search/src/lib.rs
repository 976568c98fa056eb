//! Searches that know no game, and the budgets they run on.
//!
//! Describe a [`Game`], then call [`bfs`] or [`astar`]. Both run on the current rayon pool.
//!
//! ```
//! use tarstuff_search::{Budget, Cost, Game, bfs};
//!
//! /// From 1 to 10, by adding one or doubling.
//! struct Counting;
//!
//! impl Game for Counting {
//!     type Scratch = ();
//!
//!     fn words(&self) -> usize {
//!         1
//!     }
//!     fn scratch(&self) {}
//!     fn starts(&self, mut emit: impl FnMut(&[u64])) {
//!         emit(&[1]);
//!     }
//!     fn successors(&self, state: &[u64], _: &mut (), mut emit: impl FnMut(&[u64], Cost)) {
//!         emit(&[state[0] + 1], 1);
//!         emit(&[state[0] * 2], 1);
//!     }
//!     fn finish(&self, state: &[u64], _: &mut ()) -> Option<Cost> {
//!         (state[0] == 10).then_some(0)
//!     }
//! }
//!
//! let report = bfs(&Counting, &Budget::unlimited(), |_| ());
//! assert_eq!(report.best.unwrap().states, [[1], [2], [4], [5], [10]]);
//! assert_eq!(report.bound, Some(4));
//! ```
//!
//! This crate is a part of `tarstuff-solver`, and no library of its own.

#![doc(hidden)]

mod budget;
mod children;
mod engine;
mod game;
mod lineage;
mod open;
mod prefetch;
mod report;
mod search;
mod store;
mod table;
mod worker;

pub use budget::{Budget, Limit, Reservation};
pub use engine::{Method, Outcome};
pub use game::{Cost, Game};
pub use report::{Path, Progress, Report};
pub use search::{astar, bfs};
