//! Lower bounds on what is left to pay. With the rules, they are all that `optimal` and `impossible` rest on.
//!
//! Each bound names the elements that it allows. In a room with any other it gives way, and says 0.

mod dead_end;
mod distances;
mod estimate;
mod range;
mod strikes;
mod walk;

pub use dead_end::DeadEnd;
pub(crate) use estimate::Estimator;
