//! Lower bounds on the pokes that need no search. Each comes with its part of the proof.

mod best;
mod colours;
mod crowds;
pub(crate) mod landmarks;
mod moats;

pub(crate) use best::bound;
pub(crate) use colours::{Bound, by_colour, round_up};
