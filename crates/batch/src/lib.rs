//! Solves many puzzles into a folder, so that the same command resumes after any crash.
//!
//! The `roster` lists the puzzles, the `journal` holds every result so far, the `schedule` says which
//! puzzle is tried next and for how long, the `shift` does the tries, and `reports` writes the tables.
//! A `survey` is a batch of the rooms of a hold, with reports of its own.
//!
//! This crate is a part of the `tarstuff` program, and no library: `tarstuff-solver` is that.

#![doc(hidden)]

mod batch;
mod certificate;
mod folder;
mod journal;
mod record;
mod reports;
mod roster;
mod run;
mod schedule;
mod shift;
mod span;
mod survey;
mod totals;
mod tried;

pub use crate::batch::{Batch, News, Progress, Venue};
pub use crate::folder::{REPORT, RESULTS, TABLE};
pub use crate::survey::{Overview, Worry};
pub use crate::totals::Totals;
