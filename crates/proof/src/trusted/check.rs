//! Verifies that a list of steps ends in a contradiction.
//!
//! Take any play that satisfies the premises, and give each fact the truth that it has in that play.
//! Every rule yields an inequality that these values satisfy. So a contradiction means no such play.

mod allowance;
mod checker;
mod facts;
mod flaw;
mod known;
mod linear;
mod moves;
mod premises;
mod shapes;
#[cfg(test)]
mod tests;

pub(super) use checker::refute;
pub(crate) use facts::{Facts, Logic};
pub(super) use premises::Question;
pub(crate) use shapes::{corners, helpers};
