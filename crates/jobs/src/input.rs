//! Turns files, folders and holds into puzzles, each with its source. Prints nothing.

mod after;
mod cursor;
mod dossiers;
mod holds;
mod in_cuts;
mod load;
mod puzzles;
mod selection;
mod stages;

pub use self::after::After;
pub use self::holds::recording;
pub(crate) use self::holds::{counts, listed_rooms};
pub use self::load::{for_each, for_each_in};
pub use self::puzzles::{BadInput, Game, GameRoom, Input};
pub use self::selection::{Selection, Surveying};
