//! What the game's replay test asks of a demo, besides that its keys can be played.

use serde::{Deserialize, Serialize};
use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Command, Direction, DoorColour, Ground, Scene, Start};

/// What the game asks of any demo of one room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Fields", into = "Fields")]
#[doc(hidden)]
pub struct DemoTest {
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) entrances: Vec<Start>,
    /// One of its blue gates, as it is for a player who has conquered no other room.
    pub(crate) blue_gate: Option<(Square, Ground)>,
}

/// The form in JSON.
#[derive(Serialize, Deserialize)]
struct Fields {
    width: i32,
    height: i32,
    entrances: Vec<(Square, Direction)>,
    /// Its square, and whether it is open.
    blue_gate: Option<(Square, bool)>,
}

/// Why the game's test refuses a demo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
#[doc(hidden)]
pub enum Refusal {
    #[error("the game's test refuses a demo with no keys")]
    NoKeys,
    #[error(
        "the game's test refuses a demo that starts at {0}, \
         which is neither an edge square nor a level entrance with its facing"
    )]
    Start(Start),
    #[error(
        "the game's test refuses the demo, since by its checksum it ended otherwise when it was recorded"
    )]
    Checksum,
}

impl DemoTest {
    /// Whether the scene's blue gates are as the game has them in a demo that lists no conquered room, like
    /// every demo written here.
    pub fn has_blue_gates_of(&self, scene: &Scene) -> bool {
        self.blue_gate.is_none_or(|(square, ground)| scene[square].ground == ground)
    }

    /// Whether the game would go on to play these commands from this start.
    pub fn check_commands(&self, start: Start, commands: &[Command]) -> Result<(), Refusal> {
        let Square { x, y } = start.square;
        let is_on_edge = x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1;
        if commands.is_empty() {
            Err(Refusal::NoKeys)
        } else if is_on_edge || self.entrances.contains(&start) {
            Ok(())
        } else {
            Err(Refusal::Start(start))
        }
    }
}

impl From<DemoTest> for Fields {
    fn from(test: DemoTest) -> Self {
        Self {
            width: test.width,
            height: test.height,
            entrances: test.entrances.iter().map(|start| (start.square, start.facing)).collect(),
            blue_gate: test.blue_gate.map(|(square, gate)| (square, gate.is_walkable())),
        }
    }
}

impl From<Fields> for DemoTest {
    fn from(fields: Fields) -> Self {
        let gate =
            |is_open| if is_open { Ground::Open(DoorColour::Blue) } else { Ground::Closed(DoorColour::Blue) };
        Self {
            width: fields.width,
            height: fields.height,
            entrances: fields.entrances.iter().map(|&(square, facing)| Start { square, facing }).collect(),
            blue_gate: fields.blue_gate.map(|(square, is_open)| (square, gate(is_open))),
        }
    }
}
