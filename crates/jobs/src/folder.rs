//! A folder of certificates or demos, with a name of its own for each puzzle's file.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tarstuff_puzzle::AnyPuzzle;

pub const CERTIFICATE: &str = ".cert.json";
pub const DEMO: &str = ".demo";
pub const PICTURE: &str = ".svg";
const MAX_SLUG: usize = 60;

/// A folder that certificates are written into.
///
/// A file's name holds a digest of its puzzle, so a later run can only replace a certificate with
/// another of the same puzzle. A puzzle that comes twice in one run gets a number as well.
pub struct Folder {
    path: PathBuf,
    written: HashMap<u64, u32>,
}

impl Folder {
    pub fn create(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path).map_err(|error| about(path, "cannot make this folder", &error))?;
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
        let draft = self.path.join(format!(".{name}.{}", std::process::id()));
        let path = self.path.join(name);
        let drafted = File::create(&draft).and_then(write);
        match drafted.and_then(|()| fs::rename(&draft, &path)) {
            Ok(()) => Ok(path),
            Err(error) => {
                // The draft may never have been made.
                let _ = fs::remove_file(&draft);
                Err(about(
                    &path,
                    match ending {
                        DEMO => "cannot write the demo",
                        PICTURE => "cannot write the picture",
                        _ => "cannot write the certificate",
                    },
                    &error,
                ))
            }
        }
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
    Sha256::digest(text)[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The error, with the file and what could not be done.
pub fn about(path: &Path, what: &str, error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: {what}: {error}", path.display()))
}
