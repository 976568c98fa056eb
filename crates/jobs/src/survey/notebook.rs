//! What earlier work on a room left. It is the room's checkpoint, and outlasts edits to the room.
//!
//! A route is played again before it counts. A note is filed under a digest of its puzzle, so it is found only for
//! that very puzzle.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tarstuff_puzzle::AnyPuzzle;

use crate::folder::digest;
use crate::lines::{Furthest, Win};

const HEADER: &str = "tarstuff notebook";
const FORMAT: u32 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Notebook {
    pub(super) routes: Vec<Win>,
    pub(super) notes: BTreeMap<String, Note>,
}

/// What searches of one puzzle came to, besides their routes.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Note {
    pub(super) searches: u32,
    /// Why it has no solution.
    pub(super) impossible: Option<String>,
    #[serde(default)]
    pub(super) is_by_search: bool,
    /// Whether no search could find a better solution, or in the cut model, whether there is one.
    pub(super) is_settled: bool,
    pub(super) furthest: Option<Furthest>,
    pub(super) certificate: Option<String>,
}

pub(super) fn key(puzzle: &AnyPuzzle) -> String {
    format!("{:016x}", digest(&puzzle.to_string()))
}

impl Notebook {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, String> {
        let damaged = || "its notebook is damaged".to_owned();
        let (head, json) =
            str::from_utf8(bytes).ok().and_then(|text| text.split_once('\n')).ok_or_else(damaged)?;
        let (format, sum) =
            head.strip_prefix(HEADER).and_then(|rest| rest.trim().split_once(' ')).ok_or_else(damaged)?;
        if format != FORMAT.to_string() {
            return Err(format!("its notebook has format {format:.9}; this version reads format {FORMAT}"));
        }
        if u64::from_str_radix(sum, 16) != Ok(digest(json)) {
            return Err(damaged());
        }
        serde_json::from_str(json).map_err(|_| damaged())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let json = serde_json::to_string(self).expect("every key is text");
        format!("{HEADER} {FORMAT} {:016x}\n{json}", digest(&json)).into_bytes()
    }
}
