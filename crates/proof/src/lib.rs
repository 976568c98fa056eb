//! The checker. It depends on no engine, and states the rules of the game again, square by square.

#![forbid(unsafe_code)]

mod replay;
mod rules;

pub use replay::{Failure, Replay, replay};
pub use rules::{Illegal, Position};
