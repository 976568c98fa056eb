//! The puzzles of a hold: its rooms in either model, or its demos.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tarstuff_hold::{Assumptions, Demo, Hold, HoldError, HoldRoom};
use tarstuff_puzzle::{AnyPuzzle, Kind, Model, Overrides};

use super::{BadInput, Filter, Input, Selection};
use crate::files::has_ending;

/// What an audit can use of a hold's room, besides its puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    /// The room in the turn model, or why it has no form there.
    pub(crate) in_turns: Result<AnyPuzzle, String>,
    pub(crate) demo: Option<Result<AnyPuzzle, String>>,
    pub(crate) with_a_mimic_less: Option<AnyPuzzle>,
}

pub(super) fn rooms(
    label: &str,
    hold: &Hold,
    selection: &Selection,
    filter: &mut Filter,
) -> impl Iterator<Item = Result<Input, BadInput>> {
    let (overrides, demos) =
        (&selection.overrides, if selection.wants_game { hold.demos() } else { Vec::new() });
    tarstuff_rooms(label, hold).filter(|(_, room)| is_wanted(*room, filter)).map(move |(source, room)| {
        match overrides.implied_model() {
            Some(Model::Turns) => input(source, room, room.turn_puzzle(overrides)),
            _ if selection.wants_game => {
                with_game(source, room, demos.iter().find(|demo| demo.is_of(&room.address())), overrides)
            }
            _ => input(source, room, room.puzzle(overrides)),
        }
    })
}

/// Each demo is the puzzle of winning its room from its start, with its keys as the solution.
pub(super) fn demos(
    label: &str,
    hold: &Hold,
    demos: Vec<Demo>,
    selection: &Selection,
    filter: &mut Filter,
) -> impl Iterator<Item = Result<Input, BadInput>> {
    (1..).zip(demos).filter_map(move |(number, demo)| {
        let (source, overrides) = (format!("{label}:demo {number}"), &selection.overrides);
        let Some(room) = hold.room_of(&demo) else {
            return Some(Err(BadInput::new(&source, "its room is not in the hold")));
        };
        is_wanted(room, filter).then(|| {
            if selection.wants_game {
                with_game(source, room, Some(&demo), overrides)
            } else {
                input(source, room, room.demo_puzzle(&demo, overrides))
            }
        })
    })
}

fn with_game(
    source: String,
    room: HoldRoom,
    demo: Option<&Demo>,
    overrides: &Overrides,
) -> Result<Input, BadInput> {
    let input = input(source, room, room.puzzle(overrides))?;
    let (mut in_turns, mut lesser) = (overrides.clone(), overrides.clone());
    (in_turns.model, in_turns.swords, in_turns.forbid) = (None, None, Vec::new());
    lesser.swords = input.puzzle.as_cuts().map(|puzzle| puzzle.room().swords - 1);
    let game = Game {
        in_turns: bare(room.turn_puzzle(&in_turns)),
        demo: demo.map(|demo| bare(room.demo_puzzle(demo, &Overrides::default()))),
        with_a_mimic_less: bare(room.puzzle(&lesser)).ok(),
    };
    Ok(Input { game: Some(game), ..input })
}

fn bare(made: Result<(impl Into<AnyPuzzle>, Assumptions), HoldError>) -> Result<AnyPuzzle, String> {
    made.map(|(puzzle, _)| puzzle.into()).map_err(|error| error.to_string())
}

/// The hold that was named, or else the one beside the demo that has its room.
pub(super) fn hold_of(label: &str, demo: &Demo, named: Option<&Path>) -> Result<Hold, String> {
    let read = |path: &Path| {
        let hold = File::open(path)
            .map_err(|error| error.to_string())
            .and_then(|file| Hold::read(file).map_err(|error| error.to_string()));
        hold.map_err(|cause| format!("{}: {cause}", path.display()))
    };
    if let Some(path) = named {
        return read(path);
    }
    let folder =
        Path::new(label).parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> =
        entries.filter(|path| has_ending(&path.to_string_lossy(), ".hold") && path.is_file()).collect();
    // A hold of the same name is the likeliest, where there are several versions.
    paths.sort_by_key(|path| (path.file_stem() != Path::new(label).file_stem(), path.clone()));
    let found = paths.iter().filter_map(|path| read(path).ok()).find(|hold| hold.room_of(demo).is_some());
    found.ok_or_else(|| "no .hold file in its folder has this demo's room; name one with --hold".to_owned())
}

fn is_wanted(room: HoldRoom, filter: &mut Filter) -> bool {
    filter.wants(&[&room.name(), room.level(), &room.position()])
}

fn input(
    source: String,
    room: HoldRoom,
    made: Result<(impl Into<AnyPuzzle>, Assumptions), HoldError>,
) -> Result<Input, BadInput> {
    match made {
        Ok((puzzle, assumptions)) => Ok(Input {
            source,
            puzzle: puzzle.into(),
            assumptions: Some(assumptions),
            address: Some(room.address()),
            game: None,
        }),
        Err(error) => Err(BadInput { name: room.name(), ..BadInput::new(&source, error) }),
    }
}

/// The rooms that have tarstuff or are too damaged to tell, each with its source.
pub(crate) fn tarstuff_rooms<'a>(
    label: &str,
    hold: &'a Hold,
) -> impl Iterator<Item = (String, HoldRoom<'a>)> {
    let mut seen: HashMap<String, usize> = HashMap::new();
    hold.rooms().filter(|&room| counts(room) != Ok([0; 3])).map(move |room| {
        let source = format!("{label}:{}/{}", room.level(), room.position());
        // Levels may share a name.
        let times = *seen.entry(source.clone()).and_modify(|times| *times += 1).or_insert(1);
        (if times == 1 { source } else { format!("{source}#{times}") }, room)
    })
}

/// The squares of tar, mud and gel.
pub(crate) fn counts(room: HoldRoom) -> Result<[usize; 3], HoldError> {
    Ok([room.count(Kind::Tar)?, room.count(Kind::Mud)?, room.count(Kind::Gel)?])
}
