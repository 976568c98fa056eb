//! The rules against the game, the encoding against play, and the searches against a naive one.

mod dead_ends;
mod elements;
mod encoding;
mod naive;
mod recordings;
mod searches;
