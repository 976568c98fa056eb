//! Stretches of the files in which puzzles and results wait, so that memory need not hold them.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Mutex;

/// Some bytes of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u64,
    pub(crate) len: usize,
}

/// Where a line is in the journal.
#[derive(Clone, Copy)]
pub(crate) struct Bookmark {
    pub(crate) in_results: bool,
    pub(crate) span: Span,
}

impl Span {
    pub(crate) fn read(self, file: &Mutex<File>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.len];
        let mut file = file.lock().expect("no thread panics with the lock held");
        file.seek(SeekFrom::Start(self.start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
