//! The job database.
//!
//! A job is a list of puzzles. Each puzzle has a ticket in apalis's queue, which decides who works on it and
//! notices when that worker dies. Everything else is in our own tables, written in the same transaction
//! as the ticket. A ticket may be delivered twice, so `attempts` lets only the latest delivery write.

mod address;
mod attempts;
mod connection;
mod jobs;
mod open;
mod queue;
mod refusals;
mod silence;
mod sql;
mod tables;
#[cfg(test)]
mod tests;
mod tls;
mod views;

pub(crate) use self::attempts::{Assignment, Ending, Lease, Tenure};
pub(crate) use self::connection::Store;
pub(crate) use self::jobs::{File, NewJob, NewPuzzle};
pub(crate) use self::queue::{Again, Deliveries};
pub(crate) use self::refusals::Refusal;
pub(crate) use self::views::{BatchSummary, Filter, Job, JobState, Summary};
