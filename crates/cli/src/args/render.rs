//! The flags of `tarstuff render`.

use std::path::PathBuf;

use clap::Args;
use tarstuff_jobs::request::{Choices, Search};
use tarstuff_puzzle::Solution;

use super::common::After;

#[derive(Args)]
#[command(after_help = "\
Examples:
  tarstuff render data/rooms/cavern.room --solve > cavern.svg
  tarstuff render data/certificates/wrong-value.cert.json --out why.svg
  tarstuff render data/rooms/cavern.room --out cavern.png
  tarstuff render my.hold --out pictures")]
pub(crate) struct Render {
    /// A .room, .hold or .cert.json file, a folder of puzzles or of certificates, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub(crate) paths: Vec<PathBuf>,
    /// A file that ends in .svg or .png, or else a folder for one SVG file a puzzle [default: standard output]
    #[arg(long, value_name = "PATH")]
    pub(crate) out: Option<PathBuf>,
    /// Number these steps
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, group = "subject")]
    pub(crate) solution: Option<Solution>,
    /// Number the steps of the puzzle's solution: line
    #[arg(long, group = "subject")]
    pub(crate) intended: bool,
    /// Number the steps of the best solution, or a certificate's; if there is none, draw why
    #[arg(long, group = "subject")]
    pub(crate) solve: bool,
    /// Solve, and draw why nothing does better [default for a certificate]
    #[arg(long, group = "subject")]
    pub(crate) proof: bool,
    #[command(flatten)]
    pub(crate) after: After,
    #[command(flatten)]
    pub(crate) search: Search,
    #[command(flatten)]
    pub(crate) choices: Choices,
}
