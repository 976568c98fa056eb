//! The answer to a puzzle, and the one call that gives it.

mod solve;
mod types;

pub use solve::solve;
pub use solve::solve_from_routes;
pub(crate) use solve::solve_with;
pub use types::{Answer, FirstSolution, InternalError, Stats};
