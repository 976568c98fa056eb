//! Rooms, solutions and proofs as SVG, in tiles of our own.
//!
//! Every tile is a pattern, so a layer of a picture is one path however many squares it has. Nothing uses
//! CSS, so pictures work under any content security policy, and in plain image viewers.
//!
//! ```
//! use tarstuff_draw::Picture;
//!
//! let puzzle = "TTT\nTTT".parse()?;
//! let svg = Picture::solved(&puzzle, &"1,0".parse()?).document("A strip", &[]);
//! assert!(svg.contains(">A strip</text>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is a part of the `tarstuff` program, and no library.

#![doc(hidden)]

mod document;
mod figures;
mod frame;
mod links;
mod numbers;
mod overlays;
mod path;
mod patterns;
mod picture;
mod png;
mod puzzles;
mod rooms;
mod route;
mod text;

pub use figures::Figures;
pub use frame::Frame;
pub use patterns::{Pattern, shared_defs};
pub use picture::{Picture, Sequel};
pub use png::png;
pub use puzzles::{thumbnail, thumbnail_of_scene};
pub use text::escape;
