//! Lower bounds on what is left to pay. With the rules, they are all that `optimal` and `impossible` rest on.
//!
//! Each bound names the elements that it allows. In a room with any other it gives way, and says 0.

mod distances;
mod estimate;
mod strikes;
mod walk;

pub(crate) use estimate::Estimator;
