//! The flags of `tarstuff export`.

use std::path::PathBuf;

use clap::Args;
use tarstuff_jobs::files::has_ending;
use tarstuff_puzzle::Solution;

use super::common::{After, Inputs};

#[derive(Args)]
#[command(after_help = "\
Examples:
  tarstuff export my.hold --room \"First Level/1E\" > east.room
  tarstuff export data/rooms/cavern.room --out cavern.hold")]
pub(crate) struct Export {
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    #[command(flatten)]
    pub(crate) after: After,
    /// Write a hold for the game, with a level for each room [default: .room text on standard output]
    #[arg(long, value_name = "FILE.hold", value_parser = hold_path)]
    pub(crate) out: Option<PathBuf>,
    /// The keys for the demo in the hold, such as 66wq5 [default: the puzzle's solution: line]
    #[arg(long, value_name = "TEXT", requires = "out")]
    pub(crate) solution: Option<Solution>,
}

fn hold_path(text: &str) -> Result<PathBuf, &'static str> {
    if has_ending(text, ".hold") {
        Ok(text.into())
    } else {
        Err("the name must end in .hold; for .room text, leave out --out and redirect the output")
    }
}
