//! Blob extermination: finds short solutions, and proves how short one can be.
//!
//! With n blobs and p pokes a solution has (n + 5p) / 2 moves, so everything here counts pokes.
//! `docs/blobs.md` in the repository describes the method.
//!
//! This crate is a part of `tarstuff-solver`, and no library of its own.

#![doc(hidden)]

mod anneal;
mod bounds;
mod exterminate;
mod grid;
mod matching;
mod pair_off;
mod play;
mod published;
mod regroup;
mod states;
mod timeline;

pub use exterminate::exterminate;
pub use published::published_construction;
