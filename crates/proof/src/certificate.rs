//! The certificate file, and what its top-level fields claim.

use std::fmt::Display;
use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Claim, Goal, Puzzle, Solution, Status, TieBreak, printable};

use crate::check::{Question, refute};
use crate::format::Proof;
use crate::{blobs, replay};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 1 << 30;
/// For the puzzle and for the solution, which swell when parsed. The largest room needs less.
const MAX_TEXT_BYTES: usize = 1 << 19;
/// The same for blobs: the largest map, and the longest solution far from `0,0`, need less.
const MAX_BLOB_PUZZLE_BYTES: usize = 1 << 26;
const MAX_BLOB_SOLUTION_BYTES: usize = 1 << 28;

/// A claim about a puzzle, with all that it takes to check it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// The puzzle.
    pub puzzle: AnyPuzzle,
    /// What is claimed about it.
    pub claim: Claim,
    /// Why nothing beats the bound.
    pub proof: AnyProof,
}

/// A proof, in the rules for its kind of puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum AnyProof {
    /// About a room in the cut model.
    Cuts(Proof),
    /// About blobs.
    Blobs(blobs::Proof),
}

impl AnyProof {
    /// The proof, if it is about a room in the cut model.
    pub fn as_cuts(&self) -> Option<&Proof> {
        if let Self::Cuts(proof) = self { Some(proof) } else { None }
    }
}

impl From<Proof> for AnyProof {
    fn from(proof: Proof) -> Self {
        Self::Cuts(proof)
    }
}

impl From<blobs::Proof> for AnyProof {
    fn from(proof: blobs::Proof) -> Self {
        Self::Blobs(proof)
    }
}

/// Why a certificate is not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It cannot be read.
    #[error("malformed certificate: {0}")]
    Malformed(String),
    /// Its top-level fields do not fit its solution, or each other.
    #[error("false claim: {0}")]
    Claim(String),
    /// A step does not follow.
    #[error("{list} step {number} ({rule}): {cause}")]
    Step {
        /// `proof` or `tie-break`.
        list: &'static str,
        /// The number by which the step is cited.
        number: usize,
        /// The name of its rule.
        rule: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// Every step follows, but they do not show the claim.
    #[error("the {0} ends without ruling out a play that beats the claim")]
    Unfinished(&'static str),
}

/// The fields as they stand in the file. They are spelt out because flattening a [`Claim`] would
/// hold every unknown field in memory, and would read a missing bound as "impossible".
#[derive(Serialize, Deserialize)]
struct Fields<P> {
    format: u32,
    puzzle: String,
    goal: Goal,
    status: Status,
    #[serde(deserialize_with = "Option::deserialize")]
    value: Option<u32>,
    #[serde(deserialize_with = "Option::deserialize")]
    bound: Option<u32>,
    #[serde(deserialize_with = "Option::deserialize")]
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tie_break: Option<TieBreak>,
    proof: P,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Deserialize)]
struct Subject {
    puzzle: String,
}

impl Certificate {
    /// Puts a certificate together, without checking it.
    pub fn new(puzzle: impl Into<AnyPuzzle>, claim: Claim, proof: impl Into<AnyProof>) -> Self {
        Self { puzzle: puzzle.into(), claim, proof: proof.into() }
    }

    /// Reads the JSON form, of at most 1 GiB, without checking the claim.
    pub fn read(reader: impl Read) -> Result<Self, Refusal> {
        Self::read_within(reader, MAX_BYTES)
    }

    fn read_within(reader: impl Read, max_bytes: u64) -> Result<Self, Refusal> {
        let mut bytes = Vec::new();
        let read = reader.take(max_bytes + 1).read_to_end(&mut bytes);
        read.map_err(|error| malformed(format_args!("it cannot be read: {error}")))?;
        if bytes.len() as u64 > max_bytes {
            return Err(malformed(format_args!("it is larger than {max_bytes} bytes")));
        }
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        // The game decides how the proof is read, wherever in the file the two stand.
        let names_blobs = |subject: Subject| subject.puzzle.lines().any(|line| line == "game: blobs");
        if serde_json::from_slice(json).is_ok_and(names_blobs) {
            Self::from_json::<blobs::Proof>(json, MAX_BLOB_PUZZLE_BYTES, MAX_BLOB_SOLUTION_BYTES)
        } else {
            Self::from_json::<Proof>(json, MAX_TEXT_BYTES, MAX_TEXT_BYTES)
        }
    }

    fn from_json<P: DeserializeOwned + Into<AnyProof>>(
        json: &[u8],
        puzzle_bytes: usize,
        solution_bytes: usize,
    ) -> Result<Self, Refusal> {
        let fields = serde_json::from_slice::<Fields<P>>(json);
        // A later format is refused as such, even where its fields do not parse.
        let format = match &fields {
            Ok(fields) => fields.format,
            Err(_) => serde_json::from_slice::<Version>(json).map_or(FORMAT, |version| version.format),
        };
        if format != FORMAT {
            return Err(malformed(format_args!(
                "it has format {format}; this version reads format {FORMAT}"
            )));
        }
        let Fields { puzzle, goal, status, value, bound, solution, tie_break, proof, .. } =
            fields.map_err(malformed)?;
        let puzzle: AnyPuzzle =
            parse("puzzle", &puzzle, puzzle_bytes, tarstuff_puzzle::read_as_in_certificates)?;
        // Every action has a comma or two, so this bounds the memory that the parsed solution takes.
        if solution.as_ref().is_some_and(|text| text.matches(',').count() > 2 * BlobPuzzle::MAX_MOVES) {
            return Err(malformed(format_args!(
                "its solution has more than {} moves",
                BlobPuzzle::MAX_MOVES
            )));
        }
        let solution =
            solution.map(|text| parse("solution", &text, solution_bytes, str::parse)).transpose()?;
        Ok(Self::new(puzzle, Claim { goal, status, value, bound, solution, tie_break }, proof))
    }

    /// Writes the JSON form.
    pub fn write(&self, writer: impl Write) -> io::Result<()> {
        let Claim { goal, status, value, bound, ref solution, tie_break } = self.claim;
        let (puzzle, solution) = (self.puzzle.to_string(), solution.as_ref().map(Solution::to_string));
        let fields = Fields {
            format: FORMAT,
            puzzle,
            goal,
            status,
            value,
            bound,
            solution,
            tie_break,
            proof: &self.proof,
        };
        let mut writer = io::BufWriter::new(writer);
        serde_json::to_writer(&mut writer, &fields)?;
        writeln!(writer)?;
        writer.flush()
    }

    /// Whether its puzzle has the same room and goal as this one, or the same blobs. Names do not matter.
    pub fn is_about(&self, puzzle: &AnyPuzzle) -> bool {
        match (&self.puzzle, puzzle) {
            (AnyPuzzle::Cuts(own), AnyPuzzle::Cuts(other)) => {
                own.room() == other.room() && own.goal() == other.goal()
            }
            (AnyPuzzle::Blobs(own), AnyPuzzle::Blobs(other)) => own.blobs() == other.blobs(),
            _ => false,
        }
    }

    /// Checks the claim: replays the solution, and verifies every step of the proof.
    pub fn check(&self) -> Result<(), Refusal> {
        match (&self.puzzle, &self.proof) {
            (AnyPuzzle::Cuts(puzzle), AnyProof::Cuts(proof)) => self.check_cuts(puzzle, proof),
            (AnyPuzzle::Blobs(puzzle), AnyProof::Blobs(proof)) => self.check_blobs(puzzle, proof),
            _ => Err(malformed("its proof is for another game than its puzzle")),
        }
    }

    fn check_goal(&self) -> Result<(), Refusal> {
        let goal = &self.claim.goal;
        if *goal != self.puzzle.goal() {
            return Err(Refusal::Claim(format!(
                "the goal is {goal}, but the puzzle's is {}",
                self.puzzle.goal()
            )));
        }
        Ok(())
    }

    /// Whether the top-level fields fit a solution of this worth, and each other.
    fn check_fields(&self, worth: Option<u32>) -> Result<(), Refusal> {
        let Claim { goal, status, value, bound, solution, tie_break } = &self.claim;
        if worth != *value {
            return Err(Refusal::Claim(format!(
                "the value is {}, but should be {}",
                shown(*value),
                shown(worth)
            )));
        }
        if worth.is_some_and(|worth| bound.is_none_or(|bound| goal.prefers(worth, bound))) {
            return Err(Refusal::Claim(format!("the solution beats the bound {}", shown(*bound))));
        }
        let due =
            Claim::new(*goal, solution.as_ref().map(|_| Solution::default()).zip(worth), *bound, *tie_break)
                .status;
        if due != *status {
            return Err(Refusal::Claim(format!(
                "the status is {status}, but the other fields make it {due}"
            )));
        }
        Ok(())
    }

    fn check_blobs(&self, puzzle: &BlobPuzzle, proof: &blobs::Proof) -> Result<(), Refusal> {
        self.check_goal()?;
        if self.claim.tie_break.is_some() {
            return Err(Refusal::Claim("blobs have no tie-break".to_owned()));
        }
        let played = self.claim.solution.as_ref().map(|solution| blobs::replay(puzzle, solution));
        self.check_fields(played.map(|played| worth(played.failure, played.value)).transpose()?)?;
        blobs::check(puzzle, self.claim.bound, proof)
    }

    fn check_cuts(&self, puzzle: &Puzzle, proof: &Proof) -> Result<(), Refusal> {
        self.check_goal()?;
        let Claim { goal, bound, solution, tie_break, .. } = &self.claim;
        let played = solution.as_ref().map(|solution| replay(puzzle, solution));
        let cuts = played.as_ref().map(|played| played.cuts);
        let worth = played.map(|played| worth(played.failure, played.value)).transpose()?;
        self.check_fields(worth)?;
        refute(puzzle, Question::Beats(*bound), &proof.steps)?;
        let Some(tie) = tie_break else { return Ok(()) };
        match worth {
            Some(value) if cuts == Some(tie.cuts) && !Goal::counts_cuts(*goal) => {
                refute(puzzle, Question::FewerCuts { value, cuts: tie.bound }, &proof.tie_break)
            }
            _ => {
                Err(Refusal::Claim("the tie-break does not fit the goal and the solution's cuts".to_owned()))
            }
        }
    }
}

/// The value of a solution that was replayed.
fn worth(failure: Option<impl Display>, value: Option<u32>) -> Result<u32, Refusal> {
    match failure {
        Some(failure) => Err(Refusal::Claim(format!("the solution is illegal at {failure}"))),
        None => value.ok_or_else(|| Refusal::Claim("the solution does not meet the goal".to_owned())),
    }
}

fn parse<T, E: Display>(
    field: &str,
    text: &str,
    max_bytes: usize,
    read: impl Fn(&str) -> Result<T, E>,
) -> Result<T, Refusal> {
    if text.len() > max_bytes {
        return Err(malformed(format_args!("its {field} is longer than {max_bytes} bytes")));
    }
    read(text).map_err(|error| malformed(format_args!("in its {field}, {error}")))
}

/// The cause may quote the file, so it is cut short and made safe to print.
fn malformed(cause: impl Display) -> Refusal {
    Refusal::Malformed(printable(&cause.to_string().chars().take(300).collect::<String>()))
}

fn shown(number: Option<u32>) -> String {
    number.map_or("null".to_owned(), |number| number.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_stops_at_the_size_limit() {
        let endless = Certificate::read_within(io::repeat(b' '), 64).unwrap_err();
        assert_eq!(endless.to_string(), "malformed certificate: it is larger than 64 bytes");
        let just_fits = Certificate::read_within(io::repeat(b' ').take(64), 64).unwrap_err();
        assert!(just_fits.to_string().contains("EOF"), "{just_fits}");
        assert_eq!(MAX_BYTES, 1024 * 1024 * 1024, "the manual states this limit");
    }
}
