//! Rooms, goals, solutions and claims, and their text forms. The rules of the game are not here.
//!
//! A [`Setup`] is a room as someone drew it. It becomes a [`Puzzle`] in one validating step, and
//! every other crate works on puzzles only. A [`BlobPuzzle`] has no room, [`turns`] has the
//! turn model, and [`AnyPuzzle`] is any of the three.
//!
//! ```
//! use tarstuff_puzzle::{Goal, Puzzle};
//!
//! let puzzle: Puzzle = "goal: most-babies\nTTT\nTTT".parse()?;
//! assert_eq!(puzzle.goal(), Goal::MostBabies);
//! assert_eq!(puzzle.room().tarstuff().count(), 6);
//! # Ok::<(), tarstuff_puzzle::ReadError>(())
//! ```

mod any;
mod blobs;
mod claim;
mod cuts;
mod goal;
mod overrides;
mod solution;
mod square;
mod text;
pub mod turns;

pub use any::AnyPuzzle;
pub use blobs::{BlobError, BlobPuzzle};
pub use claim::{Claim, Status, TieBreak};
pub use cuts::{Floor, Item, Kind, MAX_SIDE, Puzzle, Room, Setup, SetupError, Switcher, Tile};
pub use goal::Goal;
pub use overrides::{Model, Overrides};
pub use solution::{Action, Solution, Step};
pub use square::{Colour, Corner, Square};
pub use text::{
    Entry, NotationError, ReadError, decode_text, entries, json_entries, printable, read_puzzles,
};
// For the checker and the workbench.
#[doc(hidden)]
pub use text::{ListedMonster, read_as_in_certificates, read_unfinished_scene};
