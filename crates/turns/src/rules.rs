//! The game's rules, one command at a time.
//!
//! A [`Layout`] holds what never changes, and a [`State`] the rest. A [`Turn`] joins the two with the lists
//! that last for one command. Each monster and tile has a file that adds its rules to that.
//!
//! Every match on an element names them all, so the compiler finds each place where a new one matters.

mod actor;
mod after;
mod bits;
mod command;
mod elements;
mod encoding;
mod ending;
mod entering;
mod grid;
mod inventory;
mod layers;
mod layout;
mod masks;
mod monsters;
mod paths;
mod player;
mod senses;
mod sequence;
mod site;
mod state;
mod steps;
mod swords;
#[cfg(test)]
mod tests;
mod tiles;
mod traits;
mod turn;

pub(crate) use actor::Actor;
pub(crate) use command::Input;
pub(crate) use elements::{Breed, Double, Gate, Item, Marking, Terrain};
pub(crate) use encoding::Encoding;
pub use ending::{Ending, Killer};
pub(crate) use grid::{Grid, Spot, opposite};
pub(crate) use layers::Layer;
pub(crate) use layout::Layout;
pub(crate) use site::Zone;
pub(crate) use state::State;
pub(crate) use traits::{Bulk, Footing, SPAWN_PERIOD};
pub(crate) use turn::Turn;
