//! Reads each file as text, a hold or demos, and hands out its puzzles.

use std::io::{self, Read};
use std::path::PathBuf;

use tarstuff_hold::{Demo, HOW_TO_EXPORT, Hold, looks_like_hold};
use tarstuff_puzzle::{Entry, Overrides, decode_text, entries, json_entries};

use super::provenance::Provenances;
use super::puzzles::{BadInput, Input};
use super::selection::{Filter, Selection};
use super::{dossiers, holds};
use crate::files::{Found, has_ending, open_all};

const NO_HOLD: &str = "a survey takes a hold; `tarstuff export --out FILE.hold` makes one of typed rooms";
const MAX_TEXT_MIB: u64 = 32;
/// How the game's `.dat` databases start, in either byte order.
const DATABASE_MARKS: [&[u8]; 2] = [b"JL\x1a", b"LJ\x1a"];

/// Hands `visit` each wanted puzzle, or why it cannot be read, in order, until `visit` fails.
/// One file is in memory at a time, and each puzzle is built only when its turn comes.
pub fn for_each<E>(
    paths: &[PathBuf],
    selection: &Selection,
    visit: impl FnMut(Result<Input, BadInput>) -> Result<(), E>,
) -> Result<(), E> {
    let endings: &[&str] =
        if selection.wants_demos { &[".room", ".hold", ".demo"] } else { &[".room", ".hold"] };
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
    let mut visit = |input: Result<Input, BadInput>| visit(input.and_then(|input| selection.finish(input)));
    let selection = &selection.for_reading();
    let mut filter = Filter::new(&selection.rooms);
    let mut all_read = true;
    for (label, loaded) in files {
        let overrides = &selection.overrides;
        match loaded {
            Ok(Loaded::Hold(hold)) if selection.survey.is_some() => {
                dossiers::rooms(&label, &hold, selection, &mut filter).try_for_each(&mut visit)?
            }
            Ok(_) if selection.survey.is_some() => {
                all_read = false;
                visit(Err(BadInput::new(&label, NO_HOLD)))?;
            }
            Ok(Loaded::Text(text)) => {
                text_inputs(&label, &text, overrides, &mut filter).try_for_each(&mut visit)?
            }
            Ok(Loaded::Hold(hold)) => {
                holds::rooms(&label, &hold, selection, &mut filter).try_for_each(&mut visit)?;
                holds::demos(&label, &hold, hold.demos(), true, selection, &mut filter)
                    .try_for_each(&mut visit)?
            }
            Ok(Loaded::Demos(hold, demos)) => {
                holds::demos(&label, &hold, demos, false, selection, &mut filter).try_for_each(&mut visit)?
            }
            Err(cause) => {
                all_read = false;
                visit(Err(BadInput::new(&label, cause)))?;
            }
        }
    }
    // A room that was not found may well be in the file that could not be read.
    if all_read {
        for wanted in filter.unmatched() {
            visit(Err(not_found(wanted, selection)))?;
        }
    }
    Ok(())
}

fn not_found(wanted: &str, selection: &Selection) -> BadInput {
    let cause = if wanted.to_lowercase().split_whitespace().any(|word| word == "demo") {
        "no room or demo is called that; `tarstuff verify` lists the demos of a hold"
    } else if selection.all_rooms {
        "no room is called that; `tarstuff rooms --all-rooms` lists those of a hold"
    } else {
        "no room with tarstuff is called that; `tarstuff rooms` lists those of a hold"
    };
    BadInput::new(&format!("--room \"{wanted}\""), cause)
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
    reader.by_ref().take(3).read_to_end(&mut bytes)?;
    if DATABASE_MARKS.contains(&&bytes[..]) {
        return Err(HOW_TO_EXPORT.into());
    }
    if looks_like_hold(&bytes) || has_ending(label, ".hold") {
        let hold = Box::new(Hold::read(io::Cursor::new(bytes).chain(reader))?);
        return match (selection.wants_demos || selection.plays_demos()).then(|| hold.demos()) {
            Some(demos) if demos.is_empty() => Err("it has no demos; give a solution with --solution".into()),
            Some(demos) => Ok(Loaded::Demos(hold, demos)),
            None => Ok(Loaded::Hold(hold)),
        };
    }
    match read_text(bytes, reader) {
        Err(_) if has_ending(label, ".dat") || has_ending(label, ".player") => Err(HOW_TO_EXPORT.into()),
        text => text.map(Loaded::Text),
    }
}

fn read_text(mut bytes: Vec<u8>, rest: impl Read) -> Result<String, Unreadable> {
    let limit = MAX_TEXT_MIB << 20;
    rest.take(limit).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(format!("the text is longer than {MAX_TEXT_MIB} MiB; split it into several files").into());
    }
    Ok(decode_text(bytes)?)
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
    let provenances = Provenances::in_text(text);
    entries.filter(|entry| filter.wants(&[&entry.name])).map(move |entry| {
        let source = format!("{label}:{}", entry.line);
        match entry.puzzle {
            Ok(puzzle) => Ok(provenances.restore(Input::new(source, puzzle), entry.line)),
            Err(error) => Err(BadInput { source, name: entry.name, ..BadInput::new(label, error) }),
        }
    })
}
