//! Turns files, folders and holds into puzzles, each with its source. Prints nothing.

mod holds;

use std::fmt::Display;
use std::io::{self, Read};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tarstuff_hold::{Assumptions, Demo, Hold, RoomAddress, looks_like_hold};
use tarstuff_puzzle::{AnyPuzzle, Entry, Model, Overrides, Solution, decode_text, entries, json_entries};

pub use self::holds::Game;
pub(crate) use self::holds::{counts, tarstuff_rooms};
use crate::files::{Found, has_ending, open_all};

const MAX_TEXT_MIB: u64 = 32;

/// Which puzzles are wanted, and what to change in them.
#[derive(Clone, Default)]
pub struct Selection {
    /// Rooms, levels or puzzle names. With none, every puzzle is wanted.
    pub rooms: Vec<String>,
    pub overrides: Overrides,
    /// The hold of any `.demo` file.
    pub hold: Option<PathBuf>,
    /// Whether a hold stands for its demos, and a folder for its `.demo` files too.
    pub wants_demos: bool,
    /// Whether a hold's room, or a demo's, comes in the cut model with its [`Game`].
    pub wants_game: bool,
}

/// A puzzle and where it came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    /// The file and the place in it: `a.room:12` or `a.hold:First Level/1N2E`.
    pub source: String,
    pub puzzle: AnyPuzzle,
    /// Present for a room of a hold.
    pub assumptions: Option<Assumptions>,
    #[serde(skip)]
    pub address: Option<RoomAddress>,
    pub game: Option<Game>,
}

/// A file or a puzzle that cannot be read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BadInput {
    pub source: String,
    pub name: String,
    /// The file, the place and the cause.
    pub message: String,
}

impl Selection {
    /// Keys choose the turn model, unless a model is chosen already.
    pub fn fit(&mut self, solution: Option<&Solution>) {
        if solution.and_then(Solution::keys).is_some_and(|keys| !keys.is_empty()) {
            self.overrides.model.get_or_insert(Model::Turns);
        }
    }
}

impl Input {
    /// A puzzle that comes from no hold.
    pub fn new(source: String, puzzle: AnyPuzzle) -> Self {
        Self { source, puzzle, assumptions: None, address: None, game: None }
    }

    /// What to call it in front of people.
    pub fn title(&self) -> &str {
        if self.puzzle.name().is_empty() { &self.source } else { self.puzzle.name() }
    }

    pub fn refuse(&self, cause: impl Display) -> BadInput {
        BadInput { name: self.puzzle.name().to_owned(), ..BadInput::new(&self.source, cause) }
    }
}

impl BadInput {
    pub fn new(source: &str, cause: impl Display) -> Self {
        Self { source: source.to_owned(), name: String::new(), message: format!("{source}: {cause}") }
    }
}

/// Hands `visit` each wanted puzzle, or why it cannot be read, in order, until `visit` fails.
/// One file is in memory at a time, and each puzzle is built only when its turn comes.
pub fn for_each<E>(
    paths: &[PathBuf],
    selection: &Selection,
    visit: impl FnMut(Result<Input, BadInput>) -> Result<(), E>,
) -> Result<(), E> {
    let endings = &[".room", ".hold", ".demo"][..2 + usize::from(selection.wants_demos)];
    let files = open_all(paths, endings).map(|Found { label, reader }| {
        let loaded = reader.map_err(Into::into).and_then(|reader| {
            if has_ending(&label, ".demo") {
                load_demos(&label, reader, selection)
            } else {
                load(&label, reader, selection)
            }
        });
        (label, loaded)
    });
    visit_all(files, selection, visit)
}

/// The same for text or a hold that came from elsewhere. It opens no file, whatever the label says.
pub fn for_each_in<E>(
    label: &str,
    reader: impl Read,
    selection: &Selection,
    visit: impl FnMut(Result<Input, BadInput>) -> Result<(), E>,
) -> Result<(), E> {
    visit_all([(label.to_owned(), load(label, reader, selection))], selection, visit)
}

fn visit_all<E>(
    files: impl IntoIterator<Item = (String, Result<Loaded, Unreadable>)>,
    selection: &Selection,
    mut visit: impl FnMut(Result<Input, BadInput>) -> Result<(), E>,
) -> Result<(), E> {
    let mut filter = Filter::new(&selection.rooms);
    let mut all_read = true;
    for (label, loaded) in files {
        let overrides = &selection.overrides;
        match loaded {
            Ok(Loaded::Text(text)) => {
                text_inputs(&label, &text, overrides, &mut filter).try_for_each(&mut visit)?
            }
            Ok(Loaded::Hold(hold)) => {
                holds::rooms(&label, &hold, selection, &mut filter).try_for_each(&mut visit)?
            }
            Ok(Loaded::Demos(hold, demos)) => {
                holds::demos(&label, &hold, demos, selection, &mut filter).try_for_each(&mut visit)?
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
    Demos(Box<Hold>, Vec<Demo>),
}

type Unreadable = Box<dyn std::error::Error>;

fn load_demos(label: &str, reader: impl Read, selection: &Selection) -> Result<Loaded, Unreadable> {
    let demos = Demo::read_all(reader)?;
    Ok(Loaded::Demos(Box::new(holds::hold_of(label, &demos[0], selection.hold.as_deref())?), demos))
}

fn load(label: &str, mut reader: impl Read, selection: &Selection) -> Result<Loaded, Unreadable> {
    let mut bytes = Vec::new();
    reader.by_ref().take(2).read_to_end(&mut bytes)?;
    if looks_like_hold(&bytes) || has_ending(label, ".hold") {
        let hold = Box::new(Hold::read(io::Cursor::new(bytes).chain(reader))?);
        return match selection.wants_demos.then(|| hold.demos()) {
            Some(demos) if demos.is_empty() => Err("it has no demos; give a solution with --solution".into()),
            Some(demos) => Ok(Loaded::Demos(hold, demos)),
            None => Ok(Loaded::Hold(hold)),
        };
    }
    let limit = MAX_TEXT_MIB << 20;
    reader.take(limit).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(format!("the text is longer than {MAX_TEXT_MIB} MiB; split it into several files").into());
    }
    Ok(Loaded::Text(decode_text(bytes)?))
}

fn text_inputs<'a>(
    label: &str,
    text: &'a str,
    overrides: &'a Overrides,
    filter: &mut Filter,
) -> impl Iterator<Item = Result<Input, BadInput>> {
    let entries: Box<dyn Iterator<Item = Entry>> = match json_entries(text, overrides) {
        Some(entries) => Box::new(entries),
        None => Box::new(entries(text, overrides)),
    };
    entries.filter(|entry| filter.wants(&[&entry.name])).map(move |entry| {
        let source = format!("{label}:{}", entry.line);
        match entry.puzzle {
            Ok(puzzle) => Ok(Input::new(source, puzzle)),
            Err(error) => Err(BadInput { source, name: entry.name, ..BadInput::new(label, error) }),
        }
    })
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
