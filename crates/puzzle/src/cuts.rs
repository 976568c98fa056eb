//! Puzzles of the cut model, in which a step is one cut and the player walks freely between cuts.

mod limits;
mod puzzle;
mod room;
mod symbol;
mod tile;

pub(crate) use limits::check_size;
pub use limits::{MAX_SIDE, SetupError};
pub use puzzle::{Puzzle, Setup};
pub use room::Room;
pub use tile::{Floor, Item, Kind, Switcher, Tile};
