//! The flags of `tarstuff values`.

use clap::Args;

use super::common::{Format, Inputs};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  tarstuff values data/rooms/cavern.room\n  tarstuff values my.hold --json"
)]
pub(crate) struct Values {
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    #[command(flatten)]
    pub(super) format: Format,
}
