//! Whether the certificate that an earlier run wrote still proves its line.
//!
//! A check can take as long as the search did. So a file that has the checksum in its line is not checked again.

use std::fs;
use std::path::Path;

use tarstuff_proof::Certificate;
use tarstuff_puzzle::{AnyPuzzle, Claim};

/// Why a line cannot be kept.
pub(crate) enum Flaw {
    Gone,
    Damaged,
    /// It is valid, but says something else than the line does.
    Differs,
}

/// `subject` is what it must be about. A survey's certificate has none, since it is about a room of its own.
pub(crate) fn flaw(
    path: &Path,
    checksum: Option<u32>,
    subject: Option<(&AnyPuzzle, &Claim)>,
) -> Option<Flaw> {
    let Ok(bytes) = fs::read(path) else { return Some(Flaw::Gone) };
    if checksum == Some(crc32fast::hash(&bytes)) {
        return None;
    }
    let Some(certificate) = Certificate::read(&bytes[..]).ok().filter(|it| it.check().is_ok()) else {
        return Some(Flaw::Damaged);
    };
    let (puzzle, claim) = subject?;
    let is_the_same = certificate.is_about(puzzle) && certificate.claim == *claim;
    (!is_the_same).then_some(Flaw::Differs)
}
