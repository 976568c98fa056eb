//! The blob puzzle, which has no room.

mod puzzle;

pub use puzzle::{BlobError, BlobPuzzle};
