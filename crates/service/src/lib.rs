//! The HTTP service, its workers, and the way in for batches that use them.
//!
//! This crate is a part of the `tarstuff` program, and no library: the HTTP interface is what is promised.

#![doc(hidden)]

mod api;
mod error;
mod life;
mod listen;
mod remote;
mod server;
mod store;
mod workbench;
mod worker;

pub use error::Error;
pub use life::log_to_stderr;
pub use remote::Remote;
pub use server::{Server, serve};
pub use tracing::level_filters::LevelFilter;
pub use workbench::GivenFile;
pub use worker::{Crew, work};
