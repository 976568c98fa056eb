//! How to search, and within what limits.

use std::time::Duration;

use clap::{Args, ValueEnum};
use serde::Deserialize;
use tarstuff_solver::Options;
use utoipa::ToSchema;

use super::count::Count;
use super::seconds::Seconds;
use super::size::{Size, WrittenSize};
use super::word::AlgorithmWord;
use crate::settings::Settings;

type Threads = Count<1, { u16::MAX as u32 }>;

#[derive(Args, Default)]
pub struct Search {
    #[command(flatten)]
    pub method: Method,
    #[command(flatten)]
    pub limits: Limits,
}

/// How to search. The limits are for each puzzle.
#[derive(Args, Default, Deserialize, ToSchema)]
pub struct Method {
    #[arg(long, value_enum, default_value = "auto")]
    #[arg(help = "How to search")]
    #[schema(inline)]
    algorithm: Option<AlgorithmWord>,

    #[arg(long, value_enum)]
    #[arg(help = "What to prefer among the best solutions of most-babies, least-left and most-targets")]
    #[schema(inline)]
    tie_break: Option<TieBreak>,

    /// Stops at the first solution, without shortening it or proving it best.
    #[arg(long)]
    #[arg(help = "Stop at the first solution")]
    #[serde(default)]
    first: bool,
}

#[derive(Args, Clone, Copy, Default, Deserialize, ToSchema)]
pub struct Limits {
    /// In seconds. The default is 60, or the server's most if that is less.
    #[arg(long, value_name = "SECONDS", default_value = "60", allow_negative_numbers = true)]
    #[arg(help = "The time for each puzzle")]
    #[schema(value_type = Option<f64>)]
    time_limit: Option<Seconds>,

    /// The default is the server's most.
    #[arg(long, value_name = "SIZE")]
    #[arg(help = "The memory for each puzzle, such as 500M or 4G [default: half the machine's]")]
    #[schema(value_type = Option<WrittenSize>, inline)]
    memory_limit: Option<Size>,

    /// The default is 1. More than a worker allows is no error: it uses what it has.
    #[arg(long, value_name = "N", value_parser = threads_of_this_machine)]
    #[arg(help = "The threads for each puzzle [default: one a core]")]
    #[schema(value_type = Option<u16>, minimum = 1)]
    threads: Option<Threads>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
enum TieBreak {
    FewestCuts,
}

/// The limits that hold where a request gives none.
pub struct Defaults {
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub threads: usize,
}

impl Search {
    pub fn settings(&self, defaults: &Defaults) -> Settings {
        let Method { algorithm, tie_break, first } = self.method;
        let Limits { time_limit, memory_limit, threads } = self.limits;
        Settings {
            algorithm: algorithm.map(|word| word.meaning).unwrap_or_default(),
            fewest_cuts: tie_break == Some(TieBreak::FewestCuts),
            stops_at_first: first,
            time_limit: time_limit.map_or(defaults.time_limit, Seconds::duration),
            memory_limit: memory_limit.map_or(defaults.memory_limit, Size::bytes),
            threads: threads.map_or(defaults.threads, Count::get),
        }
    }

    /// For a search on this machine.
    pub fn options(&self) -> Options {
        self.settings(&Defaults::of_this_machine()).replace_in(Options::default())
    }
}

impl Limits {
    /// For the default method.
    pub fn search(self) -> Search {
        Search { method: Method::default(), limits: self }
    }

    /// For a search on this machine, by the default method.
    pub fn options(&self) -> Options {
        self.search().options()
    }
}

impl Defaults {
    pub fn of_this_machine() -> Self {
        let Options { time_limit, memory_limit, threads, .. } = Options::default();
        Self { time_limit, memory_limit, threads }
    }
}

/// A worker lowers the number to what it has, but a command starts as many threads as it is told to.
fn threads_of_this_machine(text: &str) -> Result<Threads, String> {
    let threads: Count<1, 1024> = text.parse()?;
    Threads::try_from(threads.get::<u32>())
}
