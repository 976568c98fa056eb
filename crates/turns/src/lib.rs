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

mod after;
mod bounds;
mod cost;
mod exact;
mod explore;
mod play;
mod problem;
mod recording;
mod request;
mod route;
mod rules;
mod solve;
#[cfg(test)]
mod tests;

pub use explore::PlanStep;
pub use play::{Play, replay, replay_commands};
pub use request::Furthest;
pub use route::Route;
pub use rules::{Ending, Killer};
// Searches go through `tarstuff-solver`.
#[doc(hidden)]
pub use {
    after::begin_after,
    bounds::DeadEnd,
    cost::most_babies,
    explore::{Stuck, follow, walk_out},
    recording::Trace,
    request::{Hint, Listener, Searched},
    solve::{best_value, solve},
};
