//! Turns files, folders and holds into puzzles, each with its source. Prints nothing.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Read};
use std::path::PathBuf;

use tarstuff_hold::{Assumptions, Hold, HoldError, HoldRoom, looks_like_hold};
use tarstuff_puzzle::{AnyPuzzle, Kind, Overrides, decode_text, entries};

use crate::files::{Found, has_ending, open_all};

const MAX_TEXT_MIB: u64 = 32;

/// Which puzzles are wanted, and what to change in them.
#[derive(Default)]
pub(crate) struct Selection {
    /// Rooms, levels or puzzle names. With none, every puzzle is wanted.
    pub(crate) rooms: Vec<String>,
    pub(crate) overrides: Overrides,
}

/// A puzzle and where it came from.
pub(crate) struct Input {
    /// The file and the place in it: `a.room:12` or `a.hold:First Level/1N2E`.
    pub(crate) source: String,
    pub(crate) puzzle: AnyPuzzle,
    /// Present for a room of a hold.
    pub(crate) assumptions: Option<Assumptions>,
}

/// A file or a puzzle that cannot be read.
pub(crate) struct BadInput {
    pub(crate) source: String,
    pub(crate) name: String,
    /// The file, the place and the cause.
    pub(crate) message: String,
}

impl Input {
    /// What to call it in front of people.
    pub(crate) fn title(&self) -> &str {
        if self.puzzle.name().is_empty() { &self.source } else { self.puzzle.name() }
    }

    pub(crate) fn refuse(&self, cause: impl Display) -> BadInput {
        BadInput { name: self.puzzle.name().to_owned(), ..BadInput::new(&self.source, cause) }
    }
}

impl BadInput {
    pub(crate) fn new(source: &str, cause: impl Display) -> Self {
        Self { source: source.to_owned(), name: String::new(), message: format!("{source}: {cause}") }
    }
}

/// Hands `visit` each wanted puzzle, or why it cannot be read, in order, until `visit` fails.
/// One file is in memory at a time, and each puzzle is built only when its turn comes.
pub(crate) fn for_each<E>(
    paths: &[PathBuf],
    selection: &Selection,
    mut visit: impl FnMut(Result<Input, BadInput>) -> Result<(), E>,
) -> Result<(), E> {
    let mut filter = Filter::new(&selection.rooms);
    let mut all_read = true;
    for Found { label, reader } in open_all(paths, &[".room", ".hold"]) {
        let overrides = &selection.overrides;
        match reader.map_err(Into::into).and_then(|reader| load(&label, reader)) {
            Ok(Loaded::Text(text)) => {
                text_inputs(&label, &text, overrides, &mut filter).try_for_each(&mut visit)?
            }
            Ok(Loaded::Hold(hold)) => {
                hold_inputs(&label, &hold, overrides, &mut filter).try_for_each(&mut visit)?
            }
            Err(cause) => {
                all_read = false;
                visit(Err(BadInput::new(&label, cause)))?;
            }
        }
    }
    // A room that was not found may well be in the file that could not be read.
    filter.unmatched().filter(|_| all_read).try_for_each(|wanted| {
        let cause = "no room with tarstuff is called that; `tarstuff rooms` lists those of a hold";
        visit(Err(BadInput::new(&format!("--room \"{wanted}\""), cause)))
    })
}

enum Loaded {
    Text(String),
    Hold(Box<Hold>),
}

fn load(label: &str, mut reader: impl Read) -> Result<Loaded, Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    reader.by_ref().take(2).read_to_end(&mut bytes)?;
    if looks_like_hold(&bytes) || has_ending(label, ".hold") {
        return Ok(Loaded::Hold(Box::new(Hold::read(io::Cursor::new(bytes).chain(reader))?)));
    }
    let limit = MAX_TEXT_MIB << 20;
    reader.take(limit).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(format!("the text is longer than {MAX_TEXT_MIB} MiB; split it into several files").into());
    }
    Ok(Loaded::Text(decode_text(&bytes)?))
}

fn text_inputs(
    label: &str,
    text: &str,
    overrides: &Overrides,
    filter: &mut Filter,
) -> impl Iterator<Item = Result<Input, BadInput>> {
    entries(text, overrides).filter(|entry| filter.wants(&[&entry.name])).map(move |entry| {
        let source = format!("{label}:{}", entry.line);
        match entry.puzzle {
            Ok(puzzle) => Ok(Input { source, puzzle, assumptions: None }),
            Err(error) => Err(BadInput { source, name: entry.name, ..BadInput::new(label, error) }),
        }
    })
}

fn hold_inputs(
    label: &str,
    hold: &Hold,
    overrides: &Overrides,
    filter: &mut Filter,
) -> impl Iterator<Item = Result<Input, BadInput>> {
    let wanted = tarstuff_rooms(label, hold)
        .filter(|(_, room)| filter.wants(&[&room.name(), room.level(), &room.position()]));
    wanted.map(|(source, room)| match room.puzzle(overrides) {
        Ok((puzzle, assumptions)) => {
            Ok(Input { source, puzzle: puzzle.into(), assumptions: Some(assumptions) })
        }
        Err(error) => Err(BadInput { name: room.name(), ..BadInput::new(&source, error) }),
    })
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

/// The names asked for with `--room`, and whether each has been met.
struct Filter<'a>(Vec<(&'a str, bool)>);

impl<'a> Filter<'a> {
    fn new(wanted: &'a [String]) -> Self {
        Self(wanted.iter().map(|name| (name.as_str(), false)).collect())
    }

    fn wants(&mut self, names: &[&str]) -> bool {
        let mut is_wanted = self.0.is_empty();
        for (wanted, met) in &mut self.0 {
            if names.iter().any(|name| plain(name) == plain(wanted)) {
                (is_wanted, *met) = (true, true);
            }
        }
        is_wanted
    }

    fn unmatched(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|(_, met)| !met).map(|&(wanted, _)| wanted)
    }
}

/// Makes "First Level/The Entrance" and "first level entrance" the same.
fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace('/', " ");
    name.split_whitespace().collect::<Vec<_>>().join(" ").replace("the entrance", "entrance")
}
