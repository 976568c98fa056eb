//! Writes a puzzle as clean `.room` text, which reads back as the same puzzle.

mod blobs;
mod cuts;
mod parts;
mod turns;
