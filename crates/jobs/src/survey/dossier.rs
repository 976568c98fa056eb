//! All that a survey needs to know of a room besides its puzzle, so that no worker needs the hold.

use serde::{Deserialize, Serialize};
use tarstuff_hold::RoomAddress;
use tarstuff_puzzle::AnyPuzzle;

use super::dependency::Dependency;

/// The job database stores these as JSON, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dossier {
    /// Tells the room from the others of its hold, and lasts through edits.
    pub id: String,
    pub level: String,
    pub room: String,
    pub level_id: i64,
    /// How many rooms east and south it lies of its level's entrance.
    pub offset: (i64, i64),
    pub address: RoomAddress,
    pub has_monsters: bool,
    /// Why it cannot be played. Its puzzle is then only for drawing.
    pub unsupported: Option<String>,
    /// The room with its blue gates toggled, if it has any and can be visited so.
    pub once_complete: Option<AnyPuzzle>,
    pub has_master_walls: bool,
    pub dependencies: Vec<Dependency>,
    pub demos: Vec<OwnDemo>,
    /// The room in the earlier hold, if that is another puzzle.
    pub earlier: Option<AnyPuzzle>,
    pub change: Option<Change>,
    pub changes: Vec<String>,
    /// The first room of a survey carries this for all.
    pub atlas: Option<Box<Atlas>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Change {
    Same,
    Edited,
    New,
}

/// A demo that came with the hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnDemo {
    pub name: String,
    /// From the demo's start, with its keys as the solution.
    pub puzzle: AnyPuzzle,
    /// Why it no longer does what it did.
    pub fault: Option<String>,
    pub is_a_conquest: bool,
}

/// The hold round the rooms that are surveyed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Atlas {
    pub name: String,
    pub levels: Vec<LevelMap>,
    /// Sentences about the rooms that have changed, and are not surveyed.
    pub other_changes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LevelMap {
    pub id: i64,
    pub name: String,
    /// The offset of each.
    pub rooms: Vec<(i64, i64)>,
}

impl Dossier {
    /// All that the room's line rests on, but for its puzzle and what is only copied into it.
    pub fn question(&self) -> impl Serialize {
        let Self {
            has_monsters,
            unsupported,
            once_complete,
            has_master_walls,
            dependencies,
            demos,
            earlier,
            ..
        } = self;
        (has_monsters, unsupported, once_complete, has_master_walls, dependencies, demos, earlier)
    }
}
