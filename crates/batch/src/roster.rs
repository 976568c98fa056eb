//! The puzzles of a batch. They wait in a file, so that memory holds only a few words for each, and an
//! edit during the night changes nothing.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::Mutex;

use tarstuff_jobs::Settings;
use tarstuff_jobs::draft::cannot_write;
use tarstuff_jobs::folder::digest;
use tarstuff_jobs::input::{self, BadInput, Input, Selection};
use tarstuff_jobs::words;
use tarstuff_puzzle::turns::Ground;
use tarstuff_puzzle::{AnyPuzzle, Overrides};

use crate::batch::{Batch, News};
use crate::folder::Folder;
use crate::record::{Key, Record};
use crate::span::{Bookmark, Span};

pub(crate) struct Roster {
    pub(crate) spool: Spool,
    /// In input order.
    pub(crate) entries: Vec<Entry>,
    /// The latest result, by entry.
    pub(crate) latest: Vec<Option<(Record, Bookmark)>>,
    /// Why the solver gave no result, by entry.
    pub(crate) failures: HashMap<usize, String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) span: Span,
    /// `None` if it cannot be read.
    pub(crate) key: Option<Key>,
}

/// A file without a name, which is gone however the program ends.
pub(crate) struct Spool(Mutex<File>);

impl Roster {
    pub(crate) fn read(batch: &Batch, folder: &Folder, hear: &mut dyn FnMut(News)) -> io::Result<Self> {
        Self::spool(batch, folder, hear).map_err(|error| cannot_write(&folder.path, &error))
    }

    fn spool(batch: &Batch, folder: &Folder, hear: &mut dyn FnMut(News)) -> io::Result<Self> {
        let mut file = BufWriter::new(tempfile::tempfile_in(&folder.path)?);
        let mut entries = Vec::new();
        let mut copies = HashMap::new();
        let mut start = 0;
        let selection = Selection { wants_game_room: true, ..batch.selection.clone() };
        input::for_each(&batch.paths, &selection, |input| {
            let key = match &input {
                Ok(input) => {
                    if input.lacks_tarstuff() {
                        hear(News::Warning(words::no_tarstuff(&input.source)));
                    }
                    let digest = digest(&question(input, &batch.settings)?);
                    let copy = copies.entry(digest).or_insert(0);
                    *copy += 1;
                    Some(Key { digest, copy: *copy })
                }
                Err(bad) => {
                    hear(News::Error(bad.message.clone()));
                    None
                }
            };
            let bytes = serde_json::to_vec(&input)?;
            entries.push(Entry { span: Span { start, len: bytes.len() }, key });
            start += bytes.len() as u64;
            file.write_all(&bytes)
        })?;
        Ok(Self {
            spool: Spool(Mutex::new(file.into_inner()?)),
            latest: vec![None; entries.len()],
            entries,
            failures: HashMap::new(),
        })
    }
}

/// All that a result depends on, besides the limits. Folders store its digest, so this text must not change.
fn question(input: &Input, settings: &Settings) -> serde_json::Result<String> {
    if let Some(dossier) = &input.dossier {
        return serde_json::to_string(&(&input.puzzle, &input.assumptions, dossier.question()));
    }
    let plain = without_secrets(&input.puzzle);
    serde_json::to_string(&(
        plain.as_ref().unwrap_or(&input.puzzle),
        settings.algorithm,
        settings.fewest_cuts,
    ))
}

/// A secret wall differs from a crumbly one only in its looks, and the text of a digest has it as that.
fn without_secrets(puzzle: &AnyPuzzle) -> Option<AnyPuzzle> {
    let mut scene = puzzle.as_turns()?.scene().clone();
    for square in scene.squares() {
        if scene[square].ground == Ground::Secret {
            scene[square].ground = Ground::Crumbly;
        }
    }
    scene.into_puzzle(&Overrides::default()).ok().map(AnyPuzzle::from)
}

impl Spool {
    pub(crate) fn input(&self, span: Span) -> io::Result<Result<Input, BadInput>> {
        Ok(serde_json::from_slice(&span.read(&self.0)?)?)
    }
}
