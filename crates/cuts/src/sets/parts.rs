//! Splits a wired room into independent problems.

mod part;
mod split;

pub(crate) use part::{Cap, Part, Plan};
pub(crate) use split::{Split, split};
