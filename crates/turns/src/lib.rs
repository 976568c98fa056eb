//! The turn model: the game's rules key by key, and search in them.
//!
//! ```
//! use tarstuff_puzzle::AnyPuzzle;
//! use tarstuff_puzzle::turns::Key;
//! use tarstuff_turns::Play;
//!
//! let AnyPuzzle::Turns(puzzle) = "facing: N\nTTT\nTTT\n.@.".parse()? else { unreachable!() };
//! // The sword strikes on entering, and five babies hatch.
//! let mut play = Play::new(&puzzle, puzzle.scene().starts[0]);
//! assert_eq!(play.babies(), 5);
//! play.press(Key::Wait);
//! assert!(play.ending().is_some());
//! # Ok::<(), tarstuff_puzzle::ReadError>(())
//! ```

mod aim;
mod play;
mod rules;
mod search;

pub use play::{Play, replay};
pub use rules::{Ending, Killer};
pub use search::{PlanStep, Route};
// Searches go through `tarstuff-solver`.
#[doc(hidden)]
pub use {
    aim::most_babies,
    search::{Hint, Method, Outcome, Stuck, follow, solve, walk_out},
};
