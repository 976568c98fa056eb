//! Turns files, folders and holds into puzzles, each with its source. Prints nothing.

mod after;
mod cursor;
mod dossiers;
mod holds;
mod in_cuts;
mod load;
mod provenance;
mod puzzles;
mod selection;
mod single;
mod stages;

pub use self::after::After;
pub(crate) use self::holds::counts;
pub use self::holds::{listed_rooms, recording};
pub use self::load::{for_each, for_each_in};
pub use self::puzzles::{BadInput, Game, GameRoom, Input};
pub use self::selection::{Selection, Surveying};
pub use self::single::{demo_as_input, held_to_its_way_out, room_as_text};
