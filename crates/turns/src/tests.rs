//! The encoding against play, and the searches against a naive one.

mod encoding;
mod naive;
mod searches;
