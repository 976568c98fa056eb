//! Reads DROD's `.hold` files, and turns their rooms into puzzles. Reads and writes its demos.
//!
//! A real room has more in it than the cut model knows, so each puzzle comes with its
//! [`Assumptions`]: what was granted to the player, and what was left out.
//!
//! ```
//! use tarstuff_hold::Hold;
//! use tarstuff_puzzle::Overrides;
//!
//! let hold = Hold::read(std::fs::File::open("../../data/holds/tar-and-mud.hold")?)?;
//! let room = hold.rooms().next().unwrap();
//! let (puzzle, assumptions) = room.puzzle(&Overrides::default())?;
//! assert_eq!(puzzle.name(), "First Level Entrance");
//! assert!(assumptions.impossible_carries_over());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod assumptions;
mod commands;
mod contents;
mod demo;
mod demo_test;
mod differences;
mod doors;
mod element;
mod error;
mod everywhere;
mod extras;
mod harmless;
mod hold;
mod inflate;
mod known;
mod model;
mod monsters;
mod names;
mod numbers;
mod progress;
mod recording;
mod records;
mod regions;
mod scene;
mod script;
mod squares;
mod starts;
mod tiles;
mod ways;
mod write;
mod xml;

pub use address::RoomAddress;
pub use assumptions::Assumptions;
pub use demo::Demo;
pub use demo_test::{DemoTest, Refusal};
pub use differences::Difference;
pub use error::{HOW_TO_EXPORT, HoldError};
pub use hold::{Hold, HoldRoom};
pub use inflate::looks_like_hold;
pub use recording::{FullRecording, Recording};
pub use write::{NewLevel, write_hold};
