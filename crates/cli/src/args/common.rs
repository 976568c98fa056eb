//! The flags that several commands have.

use std::path::PathBuf;

use clap::Args;
use tarstuff_jobs::input;
use tarstuff_jobs::request::{Choices, TURNS};
use tarstuff_puzzle::Solution;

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

#[derive(Args)]
pub(crate) struct After {
    /// Begin after these cuts or keys; the solution and its value are what remains
    #[arg(long, value_name = "STEPS", allow_hyphen_values = true)]
    after: Option<Solution>,
    /// Begin after so many moves of the demo, or of the room's own keys
    #[arg(long, value_name = "N", conflicts_with = "after", help_heading = TURNS)]
    after_turns: Option<usize>,
}

impl After {
    pub(crate) fn chosen(&self) -> Option<input::After> {
        self.after.clone().map(input::After::Steps).or(self.after_turns.map(input::After::Turns))
    }
}
