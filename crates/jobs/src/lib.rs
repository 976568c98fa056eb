//! What the terminal, batches and the service share: users' files as puzzles, results as JSON lines and
//! sentences, and a process of its own to solve in.
//!
//! This crate is a part of the `tarstuff` program, and no library: `tarstuff-solver` is that.

#![doc(hidden)]

pub mod files;
pub mod folder;
pub mod input;
mod intent;
pub mod lines;
mod order;
mod process;
mod size;
pub mod words;

pub use intent::{Intent, Origin};
pub use order::{Crash, Done, Event, Order, Runner, Settings, Task};
pub use process::{Process, TAKE_ORDERS, take_orders};
pub use size::size;
