//! The flags of `serve` and `worker`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, FromArgMatches, value_parser};
use tarstuff_jobs::request::{Seconds, Size};
use tarstuff_service::LevelFilter;

const LIMITS: &str = "Limits";

#[derive(Args)]
pub(crate) struct Serve {
    /// Show the workbench in your browser, and open these files in it
    #[arg(long, value_name = "FILE", num_args = 0..)]
    pub(crate) open: Option<Vec<PathBuf>>,
    /// The address to listen on; any but loopback needs a token
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// Where jobs are kept: sqlite://PATH, made if missing, or postgres://...
    #[arg(long, value_name = "URL", env = "TARSTUFF_DATABASE", hide_env_values = true)]
    #[arg(default_value = "sqlite://tarstuff.sqlite")]
    database: String,
    /// The bearer token that clients must send
    #[arg(long, env = "TARSTUFF_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// On loopback, also answer under this name, as behind a proxy; may be repeated
    #[arg(long = "allow-host", value_name = "NAME")]
    hosts: Vec<String>,
    /// How many puzzles to solve at a time [default: one a core with SQLite, 0 with PostgreSQL]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=1024))]
    workers: Option<u16>,
    /// Delete finished jobs after this many days [default: keep them]
    #[arg(long, value_name = "DAYS")]
    keep_days: Option<u16>,
    #[command(flatten)]
    pub(crate) crew: Crew,
    /// The most time that a puzzle may ask for
    #[arg(long, value_name = "SECONDS", default_value = "3600", help_heading = LIMITS)]
    max_time: Seconds,
    /// The largest body of a request
    #[arg(long, value_name = "SIZE", default_value = "16M", help_heading = LIMITS)]
    max_body: Size,
    /// The most puzzles that may wait
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..), help_heading = LIMITS)]
    max_queue: u32,
}

#[derive(Args)]
pub(crate) struct Worker {
    /// The server's database: postgres://..., or sqlite://PATH on the same machine
    #[arg(long, value_name = "URL", env = "TARSTUFF_DATABASE", hide_env_values = true)]
    pub(crate) database: String,
    /// How many puzzles to solve at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) workers: u16,
    #[command(flatten)]
    pub(crate) crew: Crew,
}

#[derive(Args)]
pub(crate) struct Crew {
    /// Take a puzzle over when its worker has been silent for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u16).range(2..))]
    takeover: u16,
    /// Fail a puzzle when this many workers have died on it
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    attempts: u32,
    /// How much to log: off, error, warn, info, or debug for every request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub(crate) log: LevelFilter,
    /// The most memory for a puzzle [default: half the machine's, shared among the workers]
    #[arg(long, value_name = "SIZE", help_heading = LIMITS)]
    max_memory: Option<Size>,
    /// The most threads for a puzzle [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help_heading = LIMITS)]
    max_threads: Option<u16>,
}

impl Serve {
    /// The defaults, and what the environment says.
    pub(crate) fn without_flags() -> Self {
        let matches = Self::augment_args(clap::Command::new("serve")).get_matches_from(["serve"]);
        Self::from_arg_matches(&matches).expect("these are its own flags")
    }

    pub(crate) fn server(&self) -> tarstuff_service::Server {
        tarstuff_service::Server {
            files: Vec::new(),
            listen: self.listen,
            database: self.database.clone(),
            token: self.token.clone(),
            hosts: self.hosts.clone(),
            crew: self.crew.of(self.workers),
            max_body: self.max_body.bytes(),
            max_queue: self.max_queue as usize,
            max_time: self.max_time.duration(),
            keep: self.keep_days.map(|days| Duration::from_hours(24 * u64::from(days))),
        }
    }
}

impl Crew {
    pub(crate) fn of(&self, workers: Option<u16>) -> tarstuff_service::Crew {
        tarstuff_service::Crew {
            workers: workers.map(usize::from),
            max_memory: self.max_memory.map(Size::bytes),
            max_threads: self.max_threads.map(usize::from),
            takeover: Duration::from_secs(self.takeover.into()),
            attempts: self.attempts,
        }
    }
}
