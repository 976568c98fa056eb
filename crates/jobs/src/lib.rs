//! What the terminal, batches and the service share: what a user may ask, users' files as puzzles, results as
//! JSON lines and sentences, and a process of its own to solve in.
//!
//! This crate is a part of the `tarstuff` program, and no library: `tarstuff-solver` is that.

#![doc(hidden)]

pub mod demo;
pub mod draft;
pub mod files;
pub mod folder;
pub mod input;
mod intent;
pub mod lines;
mod order;
pub mod os;
mod process;
pub mod request;
mod runner;
mod settings;
pub mod survey;
pub mod words;

pub use intent::{Briefing, Intent, Origin};
pub use order::{Done, Event, Order, Task};
pub use process::{Process, TAKE_ORDERS, take_orders};
pub use runner::{Crash, Runner};
pub use settings::Settings;
