//! The flags of `batch` and `survey`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use tarstuff_jobs::request::{Limits, Scope, Search, Seconds};

use super::common::{Format, Inputs};

#[derive(Args)]
#[command(
    mut_arg("memory_limit", |it| it.help("The memory for all puzzles together, such as 4G [default: half the machine's]")),
    mut_arg("threads", |it| it.help("The threads for all puzzles together [default: one a core]")),
    after_help = "\
Examples:
  tarstuff batch data/suites/small.room data/holds --out night
  tarstuff batch my.hold --out night --time-limit 600 --total-time 8h

Run the same command again to resume. With higher limits, only undecided and edited puzzles are redone."
)]
pub(crate) struct Batch {
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    #[command(flatten)]
    pub(crate) shift: Shift,
    #[command(flatten)]
    pub(crate) search: Search,
    /// Write the certificates here [default: DIR/certificates]
    #[arg(long, value_name = "FOLDER")]
    pub(crate) certificates: Option<PathBuf>,
    #[command(flatten)]
    pub(super) format: Format,
}

#[derive(Args)]
#[command(
    mut_arg("time_limit", |it| it.help("The time for each room")),
    mut_arg("memory_limit", |it| it.help("The memory for all rooms together, such as 4G [default: half the machine's]")),
    mut_arg("threads", |it| it.help("The threads for all rooms together [default: one a core]")),
    after_help = "\
Examples:
  tarstuff survey my.hold --out survey --total-time 10m
  tarstuff survey my.hold --out survey --against data/holds/tar-and-mud.hold

Run the same command again to resume. After an edit, only the rooms that have changed are redone.

Exit codes, the first that applies:
  2  bad usage or bad input
  1  a room is unbeatable, or a demo is broken
  3  a room is open or unsupported
  0  every room is beaten"
)]
pub(crate) struct Survey {
    /// A .hold file, or - for standard input
    #[arg(value_name = "HOLD")]
    pub(crate) hold: PathBuf,
    #[command(flatten)]
    pub(crate) shift: Shift,
    /// An earlier version of the hold, to say which rooms changed, and which demos and wins broke
    #[arg(long, value_name = "OLD.hold")]
    pub(crate) against: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) scope: Scope,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    pub(super) format: Format,
}

#[derive(Args)]
pub(crate) struct Shift {
    /// The folder for results, certificates, checkpoints and reports
    #[arg(long, value_name = "DIR")]
    pub(crate) out: PathBuf,
    /// End the whole run after this long, such as 8h, 90m or "1h 30m"
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub(crate) total_time: Option<Duration>,
    /// Let the workers of this job database solve the puzzles; memory and threads are then for each puzzle
    #[arg(long, value_name = "URL")]
    #[cfg(feature = "service")]
    pub(crate) database: Option<String>,
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let seconds = match humantime::parse_duration(text) {
        Ok(time) => Seconds::try_from(time.as_secs_f64()),
        Err(_) => text.parse(),
    };
    seconds.map(Seconds::duration).map_err(|_| "give a time above 0, such as 8h, 90m or 45s")
}
