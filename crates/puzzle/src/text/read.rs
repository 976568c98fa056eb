//! Reads `.room` text.

mod blobs;
mod cuts;
mod entries;
mod turns;
mod words;

pub use entries::{Entry, entries, read_as_in_certificates, read_puzzles, read_unfinished_scene};
