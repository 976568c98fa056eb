//! A folder of certificates, demos or pictures, with a name of its own for each puzzle's file.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tarstuff_puzzle::AnyPuzzle;

use crate::draft::{Draft, make_folder};

pub const CERTIFICATE: &str = ".cert.json";
pub const DEMO: &str = ".demo";
pub const PICTURE: &str = ".svg";
const MAX_SLUG: usize = 60;

/// A file's name holds a digest of its puzzle, so a later run can only replace a file with
/// another of the same puzzle. A puzzle that comes twice in one run gets a number as well.
pub struct Folder {
    path: PathBuf,
    written: HashMap<u64, u32>,
}

impl Folder {
    pub fn create(path: &Path) -> io::Result<Self> {
        make_folder(path)?;
        Ok(Self { path: path.to_owned(), written: HashMap::new() })
    }

    /// Writes the file whole or not at all, and returns its path.
    pub fn write(
        &mut self,
        puzzle: &AnyPuzzle,
        ending: &str,
        write: impl FnOnce(File) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        let digest = digest(&puzzle.to_string());
        let copy = *self.written.entry(digest).and_modify(|copies| *copies += 1).or_insert(1);
        let name = stem(puzzle.name(), digest, copy) + ending;
        let complaint = match ending {
            DEMO => "cannot write the demo",
            PICTURE => "cannot write the picture",
            _ => "cannot write the certificate",
        };
        let path = self.path.join(name);
        let mut draft = Draft::with_complaint(path.clone(), complaint)?;
        draft.fill(write)?;
        draft.finish()?;
        Ok(path)
    }
}

/// A file's name without its ending: lower-case letters, digits and dashes only, which every file system
/// keeps apart. Copies count from 1.
pub fn stem(name: &str, digest: u64, copy: u32) -> String {
    let name: String = name.chars().take(MAX_SLUG).map(|c| c.to_ascii_lowercase()).collect();
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let last = if copy == 1 { format!("{digest:016x}") } else { format!("{digest:016x}-{copy}") };
    words.chain([last.as_str()]).collect::<Vec<_>>().join("-")
}

/// The first eight bytes of its SHA-256.
pub fn digest(text: &str) -> u64 {
    let hash = Sha256::digest(text);
    u64::from_be_bytes(*hash.first_chunk().expect("a hash has 32 bytes"))
}
