//! Puts a proof in a player's words. Nothing here is trusted: it only describes.
//!
//! Each kind of argument that has a picture is told by its own module, from the proof's [`outline`]. A proof by
//! search has none, so [`faults`] narrows such a room down, and argues about that part afresh.
//!
//! Players call a square a corner, so what the code calls a corner is a *knot* in these texts.

mod barriers;
mod blobs;
mod cases;
mod certificate;
mod circuit;
mod counting;
mod cuts;
mod explanation;
mod faults;
mod narrow;
mod outline;
mod reach;
mod rivals;
mod stuck;
mod words;

pub use explanation::{Explanation, Figure, Marks, Places};
