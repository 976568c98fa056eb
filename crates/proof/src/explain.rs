//! Puts a proof in a player's words. Nothing here is trusted: it only describes steps.
//!
//! Each kind of argument that has a picture is told by its own module, from the proof's [`outline`].

mod barriers;
mod blobs;
mod certificate;
mod counting;
mod cuts;
mod explanation;
mod outline;
mod stuck;

pub use explanation::{Explanation, Marks, Places};
