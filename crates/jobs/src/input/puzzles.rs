//! A puzzle as it was read, or why it could not be.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use tarstuff_hold::{Assumptions, Demo, DemoTest, RoomAddress};
use tarstuff_puzzle::{AnyPuzzle, Goal, Overrides, Solution};

use crate::survey::Dossier;

/// A puzzle and where it came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    /// The file and the place in it: `a.room:12` or `a.hold:First Level/1N2E`.
    pub source: String,
    pub puzzle: AnyPuzzle,
    /// Present for a room of a hold.
    pub assumptions: Option<Assumptions>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub address: Option<RoomAddress>,
    /// Present for a room of a hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub demo_test: Option<DemoTest>,
    /// Whether it comes from a demo of a room that had been conquered, and so lacks its hostile monsters.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_return_visit: bool,
    /// The demo that gave the puzzle its start and its solution.
    #[serde(skip)]
    pub demo: Option<Demo>,
    pub game: Option<Game>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_room: Option<GameRoom>,
    /// How many steps were played before the puzzle begins.
    #[serde(default)]
    pub steps_before: usize,
    /// Present in a survey.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dossier: Option<Box<Dossier>>,
}

/// A hold's room as it is in the game, to draw beside its puzzle of the cut model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRoom {
    /// In the turn model.
    pub puzzle: AnyPuzzle,
    /// What the game has besides.
    pub omitted: Vec<String>,
}

/// What an audit can use of a hold's room, besides its puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    /// The room in the turn model, or why it has no form there.
    pub(crate) in_turns: Result<AnyPuzzle, String>,
    pub(crate) demo: Option<Result<AnyPuzzle, String>>,
    pub(crate) with_a_mimic_less: Option<AnyPuzzle>,
}

/// A file or a puzzle that cannot be read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BadInput {
    pub source: String,
    pub name: String,
    /// The file, the place and the cause.
    pub message: String,
    /// The message without the file.
    #[serde(default)]
    pub cause: String,
}

impl Input {
    /// A puzzle that comes from no hold.
    pub fn new(source: String, puzzle: AnyPuzzle) -> Self {
        Self {
            source,
            puzzle,
            assumptions: None,
            address: None,
            demo_test: None,
            is_return_visit: false,
            demo: None,
            game: None,
            game_room: None,
            steps_before: 0,
            dossier: None,
        }
    }

    /// What to call it in front of people.
    pub fn title(&self) -> &str {
        if self.puzzle.name().is_empty() { &self.source } else { self.puzzle.name() }
    }

    /// Whether it is a typed map that is about tarstuff and has none, as when another letter was used for it.
    pub fn lacks_tarstuff(&self) -> bool {
        if self.assumptions.is_some() || self.steps_before > 0 {
            return false;
        }
        match &self.puzzle {
            AnyPuzzle::Cuts(puzzle) => puzzle.room().tarstuff().next().is_none(),
            AnyPuzzle::Turns(puzzle) => {
                let scene = puzzle.scene();
                // A recording of keys need not be about anything.
                let is_about_tarstuff = scene.solution.is_none()
                    && !matches!(scene.goal, Goal::Reach | Goal::Conquer | Goal::Win);
                is_about_tarstuff && scene.squares().all(|square| scene[square].kind().is_none())
            }
            _ => false,
        }
    }

    /// The same puzzle, with these keys as its own solution.
    pub fn with_keys(mut self, keys: &Solution) -> Result<Self, BadInput> {
        let Some(puzzle) = self.puzzle.as_turns().filter(|_| keys.commands().is_some()) else {
            return Err(self.refuse("only the turn model starts from a solution; give keys, such as 66wq5"));
        };
        let mut scene = puzzle.scene().clone();
        scene.solution = Some(keys.clone());
        self.puzzle = scene.into_puzzle(&Overrides::default()).map_err(|cause| self.refuse(cause))?.into();
        Ok(self)
    }

    pub fn refuse(&self, cause: impl Display) -> BadInput {
        BadInput { name: self.puzzle.name().to_owned(), ..BadInput::new(&self.source, cause) }
    }
}

impl BadInput {
    pub fn new(source: &str, cause: impl Display) -> Self {
        let message = format!("{source}: {cause}");
        Self { source: source.to_owned(), name: String::new(), message, cause: cause.to_string() }
    }
}
