//! Where a puzzle came from and what it assumes, as a comment that travels with its text.
//!
//! The comment is sealed with a digest of the room. Once the room is edited the seal no longer fits, and the
//! puzzle is a typed one, which says nothing about the game.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tarstuff_hold::{Assumptions, DemoTest, RoomAddress};
use tarstuff_puzzle::{AnyPuzzle, Goal};

use super::puzzles::Input;
use crate::folder::digest;

const PREFIX: &str = "; origin: ";
const FORMAT: u32 = 1;
/// These keys say what is asked, and leave the room as it is.
const UNSEALED: [&str; 5] = ["name:", "goal:", "solution:", "leave-by:", "max-turns:"];

/// Users keep these in files and links, so a new field needs a default.
#[derive(Serialize, Deserialize)]
struct Provenance {
    format: u32,
    seal: String,
    #[serde(flatten)]
    assumptions: Assumptions,
    address: Option<RoomAddress>,
    demo_test: Option<DemoTest>,
    is_return_visit: bool,
    /// Whether the room was read for a goal that never leaves it, so that its ways out were not looked into.
    #[serde(default)]
    stays_inside: bool,
}

/// Those of one text, by their seals.
pub(super) struct Provenances(HashMap<String, Provenance>);

impl Provenances {
    /// A comment that cannot be read is only a comment.
    pub(super) fn in_text(text: &str) -> Self {
        let comments = text.lines().filter_map(|line| line.trim().strip_prefix(PREFIX));
        let read = comments.filter_map(|json| serde_json::from_str::<Provenance>(json).ok());
        Self(read.filter(|it| it.format == FORMAT).map(|it| (it.seal.clone(), it)).collect())
    }

    pub(super) fn restore(&self, input: Input) -> Input {
        if self.0.is_empty() {
            return input;
        }
        let text = input.puzzle.to_string();
        // A room that came without a way in is still the same room once it is given one.
        let found = self.0.get(&seal(&text)).or_else(|| self.0.get(&seal(&without_starts(&text))));
        let Some(provenance) = found else { return input };
        let mut assumptions = provenance.assumptions.clone();
        if provenance.stays_inside && input.puzzle.goal() == Goal::Win {
            assumptions.left_out.push("any ways out onto a serpent, or into a damaged room".to_owned());
        }
        Input {
            assumptions: Some(assumptions),
            address: provenance.address.clone(),
            demo_test: provenance.demo_test.clone(),
            is_return_visit: provenance.is_return_visit,
            ..input
        }
    }
}

impl Input {
    /// A puzzle that was read from this text, with whatever the text says of its provenance.
    pub fn from_text(source: String, puzzle: AnyPuzzle, text: &str) -> Self {
        Provenances::in_text(text).restore(Self::new(source, puzzle))
    }

    /// Its puzzle as clean text, from which its assumptions and its place in a hold can be read back.
    pub fn to_text(&self) -> String {
        self.sealed(self.puzzle.to_string())
    }

    /// The same for a room whose start is only a stand-in.
    pub(super) fn to_text_without_starts(&self) -> String {
        self.sealed(without_starts(&self.puzzle.to_string()))
    }

    fn sealed(&self, text: String) -> String {
        let Some(assumptions) = &self.assumptions else { return text };
        let provenance = Provenance {
            format: FORMAT,
            seal: seal(&text),
            assumptions: assumptions.clone(),
            address: self.address.clone(),
            demo_test: self.demo_test.clone(),
            is_return_visit: self.is_return_visit,
            stays_inside: self.puzzle.goal() != Goal::Win,
        };
        let json = serde_json::to_string(&provenance).expect("it has only strings as keys");
        format!("{PREFIX}{json}\n{text}")
    }
}

fn seal(clean_text: &str) -> String {
    format!("{:016x}", digest(&without(clean_text, &UNSEALED)))
}

fn without_starts(clean_text: &str) -> String {
    without(clean_text, &["starts:"])
}

fn without(clean_text: &str, keys: &[&str]) -> String {
    let is_kept = |line: &&str| !keys.iter().any(|key| line.starts_with(key));
    clean_text.split_inclusive('\n').filter(is_kept).collect()
}
