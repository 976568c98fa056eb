//! Branch and bound: raises a part's bound, case by case.

mod case;
mod tree;

#[cfg(test)]
pub(crate) use case::Case;
pub(crate) use tree::Tree;
