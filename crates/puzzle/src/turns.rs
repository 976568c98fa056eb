//! Puzzles of the turn model, in which a step is one key press and everything in the room acts.

#[doc(hidden)]
pub mod catalogue;
mod cell;
mod elements;
mod keys;
mod monster;
mod scene;
mod start;
mod trigger;

pub use cell::Cell;
pub use elements::{DoorColour, Ground, Mark, Species, Thing};
pub use keys::{Direction, Key};
pub use monster::Monster;
pub use scene::{MAX_TURNS, Scene, SceneError, TurnPuzzle};
pub use start::Start;
pub use trigger::{Effect, PlateType, Trigger};
