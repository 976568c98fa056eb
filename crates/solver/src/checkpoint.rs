//! Unfinished work on a puzzle, and its stored form: a mark, a checksum of the rest, the format, and bincode.

use std::sync::Arc;

use bincode::{Decode, Encode};
use tarstuff_cuts::{KeptPart, Learning};
use tarstuff_proof::Certificate;
use tarstuff_puzzle::turns::Start;
use tarstuff_puzzle::{AnyPuzzle, Claim, Solution};
use tarstuff_turns::Route;

use crate::answer::Answer;
use crate::options::Options;

const MARK: &[u8] = b"tarstuff checkpoint\n";
const FIRST_FORMAT: u32 = 1;
/// It adds a [`StoredTrail`], and is written only for the turn model.
const TRAIL_FORMAT: u32 = 2;
/// It adds to the first a JSON list with each part's [`Learning`], and is written only if some part has any.
const LEARNING_FORMAT: u32 = 3;
const LATEST_FORMAT: u32 = LEARNING_FORMAT;
/// Enough for the largest certificate and its parts.
const MAX_BYTES: usize = 1 << 31;
const IN_MEMORY: &str = "plain data can be written to memory";

/// The best solution and bound of an undecided puzzle, and how far each of its parts has come.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    pub(crate) answer: Option<Answer>,
    pub(crate) parts: Vec<KeptPart>,
    /// In the turn model, plays to go on from, and how often the puzzle has been searched.
    pub(crate) routes: Vec<Route>,
    pub(crate) searches: u32,
}

/// Why a checkpoint cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadCheckpoint {
    /// It is cut short or changed.
    #[error("the checkpoint is damaged")]
    Damaged,
    /// A later version wrote it.
    #[error("the checkpoint has format {0}; this version reads up to format {LATEST_FORMAT}")]
    Later(u32),
    /// It was made for another puzzle or tie-break.
    #[error("the checkpoint is about another puzzle")]
    Foreign,
}

/// What has a JSON form already is stored in that form.
#[derive(Encode, Decode)]
struct Stored {
    puzzle: String,
    fewest_cuts: bool,
    answer: Option<StoredAnswer>,
    parts: Vec<StoredPart>,
}

#[derive(Encode, Decode)]
struct StoredTrail {
    /// For each its start, its facing and its keys.
    routes: Vec<u8>,
    searches: u32,
}

#[derive(Encode, Decode)]
struct StoredAnswer {
    /// The claim, the start, the facing and the reason.
    fields: Vec<u8>,
    certificate: Option<Vec<u8>>,
}

#[derive(Encode, Decode)]
struct StoredPart {
    facts: (u32, u32),
    choices: Vec<u32>,
    bound: u32,
    steps: Vec<u8>,
}

impl Checkpoint {
    /// Reads what [`resume`](crate::resume) wrote for this puzzle with the same tie-break.
    pub fn read(bytes: &[u8], puzzle: &AnyPuzzle, options: &Options) -> Result<Self, BadCheckpoint> {
        let rest = bytes.strip_prefix(MARK).ok_or(BadCheckpoint::Damaged)?;
        let (checksum, rest) = split_number(rest).ok_or(BadCheckpoint::Damaged)?;
        let (format, body) =
            split_number(rest).filter(|_| crc32fast::hash(rest) == checksum).ok_or(BadCheckpoint::Damaged)?;
        if !(FIRST_FORMAT..=LATEST_FORMAT).contains(&format) {
            return Err(BadCheckpoint::Later(format));
        }
        let config = bincode::config::standard().with_limit::<MAX_BYTES>();
        let (stored, length): (Stored, _) =
            bincode::decode_from_slice(body, config).map_err(|_| BadCheckpoint::Damaged)?;
        if stored.puzzle.parse().as_ref() != Ok(puzzle) || stored.fewest_cuts != options.fewest_cuts {
            return Err(BadCheckpoint::Foreign);
        }
        let answer =
            stored.answer.map(|answer| answer.open(puzzle).ok_or(BadCheckpoint::Damaged)).transpose()?;
        let parts = stored.parts.into_iter().map(StoredPart::open).collect::<Option<_>>();
        let mut checkpoint = Self { answer, parts: parts.ok_or(BadCheckpoint::Damaged)?, ..Self::default() };
        if format == TRAIL_FORMAT {
            let (trail, _): (StoredTrail, _) =
                bincode::decode_from_slice(&body[length..], config).map_err(|_| BadCheckpoint::Damaged)?;
            checkpoint.routes = trail.open().ok_or(BadCheckpoint::Damaged)?;
            checkpoint.searches = trail.searches;
        } else if format == LEARNING_FORMAT {
            // JSON cannot hold a number that has run out of range. The rest is good without the learning.
            let learnings: Vec<Option<Learning>> =
                serde_json::from_slice(&body[length..]).unwrap_or_default();
            for (part, learning) in checkpoint.parts.iter_mut().zip(learnings) {
                part.learning = learning.map(Arc::new);
            }
        }
        Ok(checkpoint)
    }
}

/// What a checkpoint is written from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work<'a> {
    pub(crate) answer: Option<&'a Answer>,
    pub(crate) parts: &'a [KeptPart],
    pub(crate) routes: &'a [Route],
    pub(crate) searches: u32,
}

impl Work<'_> {
    pub(crate) fn write(self, puzzle: &AnyPuzzle, options: &Options) -> Vec<u8> {
        let stored = Stored {
            puzzle: puzzle.to_string(),
            fewest_cuts: options.fewest_cuts,
            answer: self.answer.map(StoredAnswer::new),
            parts: self.parts.iter().map(StoredPart::new).collect(),
        };
        let config = bincode::config::standard();
        let mut body = bincode::encode_to_vec(stored, config).expect(IN_MEMORY);
        let mut format = FIRST_FORMAT;
        if puzzle.as_turns().is_some() {
            format = TRAIL_FORMAT;
            body.extend(bincode::encode_to_vec(StoredTrail::new(self), config).expect(IN_MEMORY));
        } else if self.parts.iter().any(|part| part.learning.is_some()) {
            format = LEARNING_FORMAT;
            let learnings: Vec<Option<&Learning>> =
                self.parts.iter().map(|part| part.learning.as_deref()).collect();
            serde_json::to_writer(&mut body, &learnings).expect(IN_MEMORY);
        }
        let mut bytes = [MARK, &[0; 4], &format.to_le_bytes(), &body].concat();
        let (checksum, rest) = bytes[MARK.len()..].split_at_mut(4);
        checksum.copy_from_slice(&crc32fast::hash(rest).to_le_bytes());
        bytes
    }
}

impl StoredTrail {
    fn new(Work { routes, searches, .. }: Work) -> Self {
        let fields = |Route { start, commands, .. }: &Route| {
            (start.square, start.facing, Solution::from_commands(commands.iter().copied()))
        };
        let routes: Vec<_> = routes.iter().map(fields).collect();
        Self { routes: serde_json::to_vec(&routes).expect(IN_MEMORY), searches }
    }

    fn open(&self) -> Option<Vec<Route>> {
        let routes: Vec<(_, _, Solution)> = serde_json::from_slice(&self.routes).ok()?;
        let route = |(square, facing, keys): (_, _, Solution)| {
            Some(Route::new(Start { square, facing }, keys.commands()?))
        };
        routes.into_iter().map(route).collect()
    }
}

fn split_number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    bytes.split_first_chunk().map(|(number, rest)| (u32::from_le_bytes(*number), rest))
}

impl StoredAnswer {
    fn new(answer: &Answer) -> Self {
        let fields = serde_json::to_vec(&(&answer.claim, answer.start, answer.facing, &answer.reason));
        let certificate = answer.certificate.as_ref().map(|certificate| {
            let mut bytes = Vec::new();
            certificate.write(&mut bytes).expect(IN_MEMORY);
            bytes
        });
        Self { fields: fields.expect(IN_MEMORY), certificate }
    }

    /// The claim must be the certificate's own, since that is all that will be checked.
    fn open(self, puzzle: &AnyPuzzle) -> Option<Answer> {
        let (claim, start, facing, reason): (Claim, _, _, _) = serde_json::from_slice(&self.fields).ok()?;
        let certificate = self.certificate.map(|bytes| Certificate::read(&bytes[..])).transpose().ok()?;
        let is_backed = match &certificate {
            Some(certificate) => certificate.claim == claim && certificate.is_about(puzzle),
            None => puzzle.as_turns().is_some(),
        };
        let is_sound = is_backed && !claim.status.is_decided();
        is_sound.then(|| Answer { start, facing, certificate, ..Answer::new(claim, reason) })
    }
}

impl StoredPart {
    fn new(KeptPart { facts, choices, bound, steps, .. }: &KeptPart) -> Self {
        Self {
            facts: *facts,
            choices: choices.clone(),
            bound: *bound,
            steps: serde_json::to_vec(steps).expect(IN_MEMORY),
        }
    }

    fn open(self) -> Option<KeptPart> {
        let Self { facts, choices, bound, steps } = self;
        Some(KeptPart { facts, choices, bound, steps: serde_json::from_slice(&steps).ok()?, learning: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkpoint_of_format_1_opens_whole() {
        let frozen = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/frozen/batch-1");
        let rooms = std::fs::read_to_string(format!("{frozen}.room")).unwrap();
        let puzzle = rooms.rsplit("---").next().unwrap().parse().unwrap();
        let name = "medium-008-gel-open-least-left-0f61dda21e29e461.checkpoint";
        let bytes = std::fs::read(format!("{frozen}/checkpoints/{name}")).unwrap();

        let Checkpoint { answer, parts, .. } =
            Checkpoint::read(&bytes, &puzzle, &Options::default()).unwrap();
        let answer = answer.unwrap();
        assert_eq!((answer.claim.value, answer.claim.bound), (Some(42), Some(6)));
        assert_eq!(answer.certificate.unwrap().check(), Ok(()));
        let [part] = &parts[..] else { panic!("it has one part") };
        assert_eq!((part.choices.len(), part.bound), (27, 0));
    }
}
