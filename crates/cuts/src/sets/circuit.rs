//! Turns a room into a circuit of facts, such as "this corner is gone", and plays on it.

mod draft;
mod graph;
mod hmax;
mod lists;
mod literal;
mod masks;
mod moves;
mod playout;
mod strikes;
mod window;
mod wiring;

pub(crate) use draft::{Draft, Mark};
pub(crate) use graph::{Circuit, Logic};
pub(crate) use hmax::{HMax, UNREACHABLE};
pub(crate) use lists::Lists;
pub(crate) use literal::{Lit, Var};
pub(crate) use masks::ALL_FOUR;
pub(crate) use moves::Moves;
pub(crate) use playout::Playout;
pub(crate) use strikes::Stab;
pub(crate) use window::{Window, WindowSize};
pub(crate) use wiring::{WiredRoom, wire};
