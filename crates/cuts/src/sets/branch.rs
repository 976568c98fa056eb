//! Branch and bound: raises a part's bound, case by case.

mod case;
mod learning;
mod tree;

#[cfg(test)]
pub(crate) use case::Case;
pub use learning::Learning;
pub(crate) use tree::Tree;
