//! Which rooms of a hold a survey takes.

use std::sync::Arc;

use clap::Args;
use serde::Deserialize;
use tarstuff_hold::Hold;
use utoipa::ToSchema;

use crate::input::{Selection, Surveying};

#[derive(Args, Deserialize, ToSchema)]
pub struct Scope {
    /// Only these rooms or levels, such as `Eighth Level/1S1E`.
    #[arg(long = "room", value_name = "LEVEL/1N2E")]
    #[arg(help = "Only this room or level; may be repeated")]
    #[serde(default)]
    rooms: Vec<String>,

    /// Takes the rooms without tarstuff too.
    #[arg(long)]
    #[arg(help = "Take the rooms without tarstuff too")]
    #[serde(default)]
    all_rooms: bool,

    /// Plays a room without the elements that the turn model lacks.
    #[arg(long)]
    #[arg(help = "Play a room without the elements that the turn model lacks, and say so")]
    #[serde(default)]
    omit_unknown: bool,
}

impl Scope {
    /// `against` is an earlier version of the hold.
    pub fn selection(&self, against: Option<Hold>) -> Selection {
        let Self { rooms, all_rooms, omit_unknown } = self;
        let survey = Some(Surveying { against: against.map(Arc::new) });
        let mut selection =
            Selection { rooms: rooms.clone(), all_rooms: *all_rooms, survey, ..Selection::default() };
        selection.overrides.omit_unknown = *omit_unknown;
        selection
    }
}
