//! The rules, on bitboards.
//!
//! Stable tarstuff is just the squares around its enclosed corners, and a cut frees the corners of
//! its square and no others. So the enclosed corners are the state, with the bombs that are left and
//! the kinds that switchers have made. A [`Board`] holds the rest, and a [`Position`] is a state spread out on it.

mod blast;
mod grid;
mod kinds;
mod layout;
mod packing;
mod position;
mod steps;
#[cfg(test)]
mod tests;
mod word;

pub(crate) use blast::Blasts;
pub(crate) use grid::{Bits, Grid};
pub(crate) use layout::Board;
pub(crate) use position::Position;
pub(crate) use word::WordBoard;
