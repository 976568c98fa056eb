//! Puzzles of the turn model, in which a step is one key press and everything in the room acts.

mod elements;
mod keys;
mod scene;

pub use elements::{Cell, DoorColour, Effect, Ground, Mark, Monster, PlateType, Species, Thing, Trigger};
pub use keys::{Direction, Key};
pub use scene::{MAX_TURNS, Scene, SceneError, Start, TurnPuzzle};
