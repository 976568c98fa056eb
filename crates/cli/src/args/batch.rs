//! The flags of `batch`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use tarstuff_jobs::request::{Search, Seconds};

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
    /// The folder for results, certificates, checkpoints and reports
    #[arg(long, value_name = "DIR")]
    pub(crate) out: PathBuf,
    /// End the whole batch after this long, such as 8h, 90m or "1h 30m"
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub(crate) total_time: Option<Duration>,
    #[command(flatten)]
    pub(crate) search: Search,
    /// Write the certificates here [default: DIR/certificates]
    #[arg(long, value_name = "FOLDER")]
    pub(crate) certificates: Option<PathBuf>,
    /// Let the workers of this job database solve the puzzles; memory and threads are then for each puzzle
    #[arg(long, value_name = "URL")]
    #[cfg(feature = "service")]
    pub(crate) database: Option<String>,
    #[command(flatten)]
    pub(super) format: Format,
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let seconds = match humantime::parse_duration(text) {
        Ok(time) => Seconds::try_from(time.as_secs_f64()),
        Err(_) => text.parse(),
    };
    seconds.map(Seconds::duration).map_err(|_| "give a time above 0, such as 8h, 90m or 45s")
}
