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

/// Those of one text by their seals, each with the number of its line, in order.
pub(super) struct Provenances(HashMap<String, Vec<(usize, Provenance)>>);

impl Provenance {
    /// A comment that cannot be read is only a comment.
    fn read(line: &str) -> Option<Self> {
        let provenance: Self = serde_json::from_str(line.trim().strip_prefix(PREFIX)?).ok()?;
        (provenance.format == FORMAT).then_some(provenance)
    }
}

impl Provenances {
    pub(super) fn in_text(text: &str) -> Self {
        let mut by_seal: HashMap<String, Vec<_>> = HashMap::new();
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(provenance) = Provenance::read(line) {
                by_seal.entry(provenance.seal.clone()).or_default().push((number, provenance));
            }
        }
        Self(by_seal)
    }

    /// Rooms that differ only in what was left out share a seal, so the nearest comment above the line counts.
    /// With none above, it is the nearest below.
    fn find(&self, seal: &str, line: usize) -> Option<&Provenance> {
        let alike = self.0.get(seal)?;
        let above = alike.partition_point(|&(number, _)| number < line);
        Some(&alike[above.saturating_sub(1)].1)
    }

    /// `line` is where the puzzle begins.
    pub(super) fn restore(&self, input: Input, line: usize) -> Input {
        if self.0.is_empty() {
            return input;
        }
        let text = input.puzzle.to_string();
        // A room that came without a way in is still the same room once it is given one.
        let found = self.find(&seal(&text), line).or_else(|| self.find(&seal(&without_starts(&text)), line));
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
    /// The one puzzle of this text, with whatever the text says of its provenance.
    pub fn from_text(source: String, puzzle: AnyPuzzle, text: &str) -> Self {
        Provenances::in_text(text).restore(Self::new(source, puzzle), usize::MAX)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{BadInput, Selection, for_each_in};

    fn room_without(element: &str) -> String {
        let mut assumptions = Assumptions::of_cuts();
        assumptions.left_out.push(element.to_owned());
        let input = Input::new(String::new(), "TTT\nTTT\n".parse().unwrap());
        Input { assumptions: Some(assumptions), ..input }.to_text()
    }

    #[test]
    fn rooms_that_look_alike_each_keep_their_own_assumptions() {
        let text = [room_without("a script"), room_without("a fuse")].join("\n---\n");
        let mut left_out = Vec::new();
        let read = for_each_in("text", text.as_bytes(), &Selection::default(), |input| {
            left_out.push(input?.assumptions.unwrap().left_out.join("; "));
            Ok::<_, BadInput>(())
        });
        read.unwrap();
        assert_eq!(left_out, ["a script", "a fuse"]);
    }
}
