//! The monsters, a file for each.

mod baby;
mod mimic;
mod mother;
mod order;
mod roach;
