//! The flags that several commands have.

use std::path::PathBuf;

use clap::Args;
use tarstuff_jobs::request::Choices;

#[derive(Args)]
pub(crate) struct Format {
    /// Print one JSON object a line, and nothing else
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Args)]
pub(crate) struct Inputs {
    /// A .room, .hold, .jsonl or .demo file, a folder of rooms and holds, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub(crate) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) choices: Choices,
}
