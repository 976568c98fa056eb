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
mod demo;
mod element;
mod error;
mod extras;
mod hold;
mod inflate;
mod left_out;
mod model;
mod names;
mod records;
mod scene;
mod script;
mod squares;
mod starts;
mod tiles;

pub use address::{Recording, RoomAddress};
pub use assumptions::Assumptions;
pub use demo::Demo;
pub use error::HoldError;
pub use hold::{Hold, HoldRoom};
pub use inflate::looks_like_hold;
