//! Search over all states, which proves the fewest moves in a small room.

mod space;

pub(crate) use space::Space;
