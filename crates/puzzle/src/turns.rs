//! Puzzles of the turn model, in which a step is one key press and everything in the room acts.

mod after;
#[doc(hidden)]
pub mod catalogue;
mod cell;
mod checks;
mod command;
mod elements;
mod error;
mod exit;
mod keys;
mod monster;
mod scene;
mod start;
mod trigger;
mod ways;

pub use cell::Cell;
pub use command::Command;
pub use elements::{DoorColour, Ground, Mark, Potion, Species, Thing};
pub use error::{MAX_TURNS, SceneError};
pub use exit::Exit;
pub use keys::{Direction, Key, Side};
pub use monster::Monster;
pub use scene::{Scene, TurnPuzzle};
pub use start::Start;
pub use trigger::{Effect, PlateType, Trigger};
