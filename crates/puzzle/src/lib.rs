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
mod goal;
mod puzzle;
mod read;
mod room;
mod solution;
mod square;
mod symbol;
mod text;
pub mod turns;
mod write;

pub use any::AnyPuzzle;
pub use blobs::{BlobError, BlobPuzzle};
pub use claim::{Claim, Status, TieBreak};
pub use goal::Goal;
pub use puzzle::{Model, Overrides, Puzzle, Setup, SetupError};
pub use read::{Entry, ReadError, entries, json_entries, read_puzzles};
pub use room::{Floor, Item, Kind, MAX_SIDE, Room, Switcher, Tile};
pub use solution::{Action, Solution, Step};
pub use square::{Colour, Corner, Square};
pub use text::{NotationError, decode_text, printable};
