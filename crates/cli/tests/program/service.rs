//! `serve` and `worker`, as real processes on real databases.

mod answers;
mod durability;
mod guards;
mod harness;
mod jobs;
mod postgres;
mod remote;
mod workbench;
