//! Which puzzles of the files are wanted.

use std::path::PathBuf;
use std::sync::Arc;

use tarstuff_hold::Hold;
use tarstuff_puzzle::{Model, Overrides, Solution};

use super::after::After;

/// Which puzzles are wanted, and what to change in them.
#[derive(Clone, Default)]
pub struct Selection {
    /// Rooms, levels or puzzle names. With none, every puzzle is wanted.
    pub rooms: Vec<String>,
    /// Whether a hold's rooms without tarstuff are wanted too.
    pub all_rooms: bool,
    pub overrides: Overrides,
    /// The hold of any `.demo` file.
    pub hold: Option<PathBuf>,
    /// Whether a hold stands for its demos, and a folder for its `.demo` files too.
    pub wants_demos: bool,
    /// Whether a hold's room, or a demo's, comes in the cut model with its [`super::Game`].
    pub wants_game: bool,
    /// Whether a hold's room of the cut model comes with a `GameRoom` to draw.
    pub wants_game_room: bool,
    /// Whether a hold's room of the turn model stands for its first demo, if it has one.
    pub prefers_demos: bool,
    /// What is played before each puzzle begins.
    pub after: Option<After>,
    /// Present if each room of a hold comes with its dossier.
    pub survey: Option<Surveying>,
}

#[derive(Clone, Default)]
pub struct Surveying {
    /// An earlier version of the hold.
    pub against: Option<Arc<Hold>>,
}

impl Selection {
    /// Keys choose the turn model, unless a model is chosen already.
    pub fn fit(&mut self, solution: Option<&Solution>) {
        if solution.and_then(Solution::commands).is_some_and(|commands| !commands.is_empty()) {
            self.overrides.model.get_or_insert(Model::Turns);
        }
    }

    /// Whether a hold's rooms come in the turn model. An audit takes the other unless it is told.
    pub(super) fn wants_turns(&self) -> bool {
        match self.overrides.implied_model() {
            Some(model) => model == Model::Turns,
            None => self.all_rooms && !self.wants_game,
        }
    }
}

/// The names asked for with `--room`, and whether each has been met.
pub(super) struct Filter<'a>(Vec<(&'a str, bool)>);

impl<'a> Filter<'a> {
    pub(super) fn new(wanted: &'a [String]) -> Self {
        Self(wanted.iter().map(|name| (name.as_str(), false)).collect())
    }

    pub(super) fn wants(&mut self, names: &[&str]) -> bool {
        let mut is_wanted = self.0.is_empty();
        for (wanted, met) in &mut self.0 {
            if names.iter().any(|name| plain(name) == plain(wanted)) {
                is_wanted = true;
                *met = true;
            }
        }
        is_wanted
    }

    /// Whether a demo is asked for as such: by its number, or by a name of its room with "demo" after it.
    pub(super) fn names_demo(&mut self, number: usize, names_of_room: &[&str]) -> bool {
        let mut names: Vec<String> = names_of_room.iter().map(|name| format!("{name} demo")).collect();
        names.extend(["demo".to_owned(), format!("demo {number}")]);
        !self.0.is_empty() && self.wants(&names.iter().map(String::as_str).collect::<Vec<_>>())
    }

    pub(super) fn unmatched(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|(_, met)| !met).map(|&(wanted, _)| wanted)
    }
}

/// Makes "First Level/The Entrance" and "first level entrance" the same.
fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace('/', " ");
    name.split_whitespace().collect::<Vec<_>>().join(" ").replace("the entrance", "entrance")
}
