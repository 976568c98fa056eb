//! How a puzzle is to be solved, with nothing left to default.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tarstuff_solver::{Algorithm, Options};

/// The job database stores these as JSON, so a new field needs a default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub algorithm: Algorithm,
    pub fewest_cuts: bool,
    #[serde(default)]
    pub stops_at_first: bool,
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub threads: usize,
}

impl Settings {
    pub(crate) fn replace_in(self, mut options: Options) -> Options {
        let Self { algorithm, fewest_cuts, stops_at_first, time_limit, memory_limit, threads } = self;
        options.algorithm = algorithm;
        options.fewest_cuts = fewest_cuts;
        options.stops_at_first = stops_at_first;
        options.time_limit = time_limit;
        options.memory_limit = memory_limit;
        options.threads = threads;
        options
    }
}
