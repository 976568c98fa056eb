//! The puzzles of a batch. They wait in a file, so that memory holds only a few words for each, and an
//! edit during the night changes nothing.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use tarstuff_jobs::folder::{digest, stem};
use tarstuff_jobs::input::{self, BadInput, Input};

use crate::folder::{Folder, cannot_write};
use crate::journal::Place;
use crate::record::{Key, Record};
use crate::{Batch, News};

pub(crate) struct Roster {
    pub(crate) spool: Spool,
    /// In input order.
    pub(crate) entries: Vec<Entry>,
    /// The latest result, by entry.
    pub(crate) latest: Vec<Option<(Record, Place)>>,
    /// Why the solver gave no result, by entry.
    pub(crate) failures: HashMap<usize, String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) span: Span,
    /// `None` if it cannot be read.
    pub(crate) key: Option<Key>,
}

/// Some bytes of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u64,
    pub(crate) len: usize,
}

/// A file without a name, which is gone however the program ends.
pub(crate) struct Spool(Mutex<File>);

impl Roster {
    pub(crate) fn read(batch: &Batch, folder: &Folder, hear: &mut dyn FnMut(News)) -> io::Result<Self> {
        Self::spool(batch, folder, hear).map_err(|error| cannot_write(&folder.path, &error))
    }

    fn spool(batch: &Batch, folder: &Folder, hear: &mut dyn FnMut(News)) -> io::Result<Self> {
        let mut file = BufWriter::new(tempfile::tempfile_in(&folder.path)?);
        let (mut entries, mut copies, mut start) = (Vec::new(), HashMap::new(), 0);
        input::for_each(&batch.paths, &batch.selection, |input| {
            if let Err(bad) = &input {
                hear(News::Error(bad.message.clone()));
            }
            let question = input.as_ref().ok().map(|input| {
                let settings = &batch.settings;
                serde_json::to_string(&(&input.puzzle, settings.algorithm, settings.fewest_cuts))
            });
            let key = question.transpose()?.map(|question| digest(&question)).map(|digest| Key {
                digest,
                copy: *copies.entry(digest).and_modify(|copies| *copies += 1).or_insert(1),
            });
            let bytes = serde_json::to_vec(&input)?;
            entries.push(Entry { span: Span { start, len: bytes.len() }, key });
            start += bytes.len() as u64;
            file.write_all(&bytes)
        })?;
        let (spool, latest) = (Spool(Mutex::new(file.into_inner()?)), vec![None; entries.len()]);
        Ok(Self { spool, entries, latest, failures: HashMap::new() })
    }
}

impl Spool {
    pub(crate) fn input(&self, span: Span) -> io::Result<Result<Input, BadInput>> {
        Ok(serde_json::from_slice(&span.read(&self.0)?)?)
    }
}

impl Span {
    pub(crate) fn read(self, file: &Mutex<File>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.len];
        let mut file = file.lock().expect("no thread panics with the lock held");
        file.seek(SeekFrom::Start(self.start))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    }
}

impl Key {
    /// What its certificate and its checkpoint are called.
    pub(crate) fn stem(self, name: &str) -> String {
        stem(name, self.digest, self.copy)
    }
}
