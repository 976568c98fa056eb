//! The text forms of puzzles: `.room` text, read and written, and rooms in JSON.
//!
//! `read` sorts a puzzle's lines into a `block`, and reads that in one of the three models. Whatever it has
//! to guess about typed text is in `guess`. What `write` puts out needs no guess.

mod block;
mod decode;
mod error;
mod guess;
mod json;
mod json_monster;
mod keys;
mod layers;
mod line;
mod notation;
mod read;
mod write;

pub use decode::decode_text;
pub use error::ReadError;
pub use json::json_entries;
pub use json_monster::ListedMonster;
pub use notation::{NotationError, printable};
pub(crate) use notation::{items, join, one_line, one_of, plain_name, serde_as_text};
pub use read::{Entry, entries, read_as_in_certificates, read_puzzles, read_unfinished_scene};
