//! The puzzles of a hold: its rooms in either model, or its demos.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use tarstuff_hold::{Assumptions, Demo, FullRecording, Hold, HoldError, HoldRoom};
use tarstuff_puzzle::turns::{Command, TurnPuzzle};
use tarstuff_puzzle::{AnyPuzzle, Goal, Kind, Overrides, Solution};
use tarstuff_turns::Play;

use super::cursor;
use super::puzzles::{BadInput, Game, GameRoom, Input};
use super::selection::{Filter, Selection};
use crate::draft::folder_of;
use crate::files::has_ending;

pub(super) fn rooms(
    label: &str,
    hold: &Hold,
    selection: &Selection,
    filter: &mut Filter,
) -> impl Iterator<Item = Result<Input, BadInput>> {
    let overrides = &selection.overrides;
    let demos = if selection.wants_game || selection.prefers_demos { hold.demos() } else { Vec::new() };
    let listed = listed_rooms(label, hold, selection.all_rooms);
    listed.filter(|(_, room)| is_wanted(*room, filter)).map(move |(source, room)| {
        let demo = demos.iter().find(|demo| demo.is_of(&room.address()));
        let demo = demo.map(|demo| cursor::resolved(room, demo.clone(), overrides));
        if selection.wants_turns() {
            match demo.filter(|_| selection.prefers_demos) {
                Some(demo) => of_demo(source, room, demo, selection),
                None => input(source, room, room.turn_puzzle(overrides)),
            }
        } else if selection.wants_game {
            with_game(source, room, demo.as_ref(), overrides)
        } else {
            let input = input(source, room, room.puzzle(overrides))?;
            let game_room = if selection.wants_game_room { game_room(room, overrides) } else { None };
            Ok(Input { game_room, ..input })
        }
    })
}

/// Each demo is the puzzle of winning its room from its start, with its commands as the solution.
/// Demos that `are_extra` to a hold's rooms come only if they are named.
pub(super) fn demos(
    label: &str,
    hold: &Hold,
    demos: Vec<Demo>,
    are_extra: bool,
    selection: &Selection,
    filter: &mut Filter,
) -> impl Iterator<Item = Result<Input, BadInput>> {
    (1..).zip(demos).filter_map(move |(number, demo)| {
        let source = format!("{label}:demo {number}");
        let Some(room) = hold.room_of(&demo) else {
            return (!are_extra).then(|| Err(BadInput::new(&source, "its room is not in the hold")));
        };
        let is_named = filter.names_demo(number, &[&room.name(), room.level(), &room.position()]);
        (is_named || !are_extra && is_wanted(room, filter)).then(|| {
            let demo = cursor::resolved(room, demo, &selection.overrides);
            if selection.wants_game && !selection.wants_turns() {
                with_game(source, room, Some(&demo), &selection.overrides)
            } else {
                of_demo(source, room, demo, selection)
            }
        })
    })
}

/// The demo must be [resolved](cursor::resolved).
pub(super) fn of_demo(
    source: String,
    room: HoldRoom,
    demo: Demo,
    selection: &Selection,
) -> Result<Input, BadInput> {
    let input = input(source, room, demo_puzzle(room, &demo, selection))?;
    Ok(Input { is_return_visit: demo.is_return_visit(), demo: Some(demo), ..input })
}

/// A demo that conquers its room and stays there is verified as just that, unless it claims a victory.
fn demo_puzzle(
    room: HoldRoom,
    demo: &Demo,
    selection: &Selection,
) -> Result<(TurnPuzzle, Assumptions), HoldError> {
    let made = room.demo_puzzle(demo, &selection.overrides)?;
    let may_stay = selection.wants_demos && selection.overrides.goal.is_none() && !demo.claims_victory();
    if !may_stay || !conquers_and_stays(&made.0) {
        return Ok(made);
    }
    let mut overrides = selection.overrides.clone();
    overrides.goal = Some(Goal::Conquer);
    room.demo_puzzle(demo, &overrides)
}

fn conquers_and_stays(puzzle: &TurnPuzzle) -> bool {
    let scene = puzzle.scene();
    let commands = scene.solution.as_ref().and_then(Solution::commands).unwrap_or_default();
    let play = tarstuff_turns::replay_commands(puzzle, &commands);
    scene.has_hostile_monsters() && play.is_conquered() && play.ending().is_none()
}

/// The commands of a play, as a demo holds them.
pub fn recording(play: &Play, commands: &[Command]) -> FullRecording {
    FullRecording::new(play.start(), commands.to_vec(), play.player(), play.hostile())
}

/// `None` if the turn model cannot have the room at all, as when it has no way in.
fn game_room(room: HoldRoom, chosen: &Overrides) -> Option<GameRoom> {
    let mut overrides = Overrides::default();
    overrides.omit_unknown = true;
    overrides.targets.clone_from(&chosen.targets);
    overrides.starts.clone_from(&chosen.starts);
    overrides.mastered = chosen.mastered;
    overrides.level_complete = chosen.level_complete;
    let (puzzle, assumptions) = room.turn_puzzle(&overrides).ok()?;
    Some(GameRoom { puzzle: puzzle.into(), omitted: assumptions.omitted })
}

fn with_game(
    source: String,
    room: HoldRoom,
    demo: Option<&Demo>,
    overrides: &Overrides,
) -> Result<Input, BadInput> {
    let input = input(source, room, room.puzzle(overrides))?;
    let mut in_turns = overrides.clone();
    in_turns.model = None;
    in_turns.swords = None;
    in_turns.forbid.clear();
    let mut lesser = overrides.clone();
    lesser.swords = input.puzzle.as_cuts().map(|puzzle| puzzle.room().swords - 1);
    let mut for_demo = Overrides::default();
    for_demo.mastered = overrides.mastered;
    let game = Game {
        in_turns: bare(room.turn_puzzle(&in_turns)),
        demo: demo.map(|demo| bare(room.demo_puzzle(demo, &for_demo))),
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
    let folder = folder_of(Path::new(label));
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> =
        entries.filter(|path| has_ending(&path.to_string_lossy(), ".hold") && path.is_file()).collect();
    // A hold of the same name is the likeliest, where there are several versions.
    paths.sort_by_key(|path| (path.file_stem() != Path::new(label).file_stem(), path.clone()));
    let found = paths.iter().filter_map(|path| read(path).ok()).find(|hold| hold.room_of(demo).is_some());
    found.ok_or_else(|| "no .hold file in its folder has this demo's room; name one with --hold".to_owned())
}

pub(super) fn is_wanted(room: HoldRoom, filter: &mut Filter) -> bool {
    filter.wants(&[&room.name(), room.level(), &room.position()])
}

pub(super) fn input(
    source: String,
    room: HoldRoom,
    made: Result<(impl Into<AnyPuzzle>, Assumptions), HoldError>,
) -> Result<Input, BadInput> {
    match made {
        Ok((puzzle, assumptions)) => Ok(Input {
            assumptions: Some(assumptions),
            address: Some(room.address()),
            demo_test: room.demo_test().ok(),
            ..Input::new(source, puzzle.into())
        }),
        Err(error) => Err(BadInput { name: room.name(), ..BadInput::new(&source, error) }),
    }
}

/// The rooms that have tarstuff or are too damaged to tell, or else all, each with its source.
pub fn listed_rooms<'a>(
    label: &str,
    hold: &'a Hold,
    wants_all: bool,
) -> impl Iterator<Item = (String, HoldRoom<'a>)> {
    let has_tarstuff = |room| counts(room) != Ok([0; 3]);
    let mut rooms: Vec<_> = hold.rooms().map(|room| (label.to_owned(), room)).collect();
    rooms.retain(|&(_, room)| wants_all || has_tarstuff(room));
    // Levels may share a name. Rooms with tarstuff are numbered first, to have one source either way.
    let mut to_number: Vec<_> = rooms.iter_mut().collect();
    to_number.sort_by_cached_key(|(_, room)| !has_tarstuff(*room));
    let mut seen: HashMap<String, usize> = HashMap::new();
    for (source, room) in to_number {
        *source += &format!(":{}/{}", room.level(), room.position());
        let times = *seen.entry(source.clone()).and_modify(|times| *times += 1).or_insert(1);
        if times > 1 {
            *source += &format!("#{times}");
        }
    }
    rooms.into_iter()
}

/// The squares of tar, mud and gel.
pub(crate) fn counts(room: HoldRoom) -> Result<[usize; 3], HoldError> {
    Ok([room.count(Kind::Tar)?, room.count(Kind::Mud)?, room.count(Kind::Gel)?])
}
