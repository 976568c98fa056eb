//! The answer to a puzzle, and the one call that gives it.

mod solve;
mod types;

pub(crate) use solve::solve_with;
pub use solve::{solve, solve_from_routes};
pub use types::{Answer, FirstSolution, InternalError, Stats};
