//! Reads the JSON form of a certificate.

use std::io::Read;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Claim, Goal, ReadError, Solution, Status, TieBreak};

use super::certificate::{AnyProof, Certificate};
use super::format::Proof;
use super::refusal::{Refusal, malformed};
use super::{blobs, clean_text};

const LAST_FORMAT: u32 = 2;
const MAX_BYTES: u64 = 1 << 30;

/// The most bytes of the texts that swell when parsed.
struct TextLimits {
    puzzle: usize,
    solution: usize,
}

/// The largest room needs less.
const ROOM_LIMITS: TextLimits = TextLimits { puzzle: 1 << 19, solution: 1 << 19 };
/// The largest map, and the longest solution far from `0,0`, need less.
const BLOB_LIMITS: TextLimits = TextLimits { puzzle: 1 << 26, solution: 1 << 28 };

/// Reads a puzzle whose text is not clean. It is never asked about one that is.
pub(crate) type OtherReader = fn(&str) -> Result<AnyPuzzle, ReadError>;

/// The fields as they stand in the file. They are spelt out because flattening a [`Claim`] would
/// hold every unknown field in memory, and would read a missing bound as "impossible".
#[derive(Serialize, Deserialize)]
pub(crate) struct Fields<P> {
    pub(crate) format: u32,
    pub(crate) puzzle: String,
    pub(crate) goal: Goal,
    pub(crate) status: Status,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) value: Option<u32>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) bound: Option<u32>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tie_break: Option<TieBreak>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub(crate) caveat: Option<String>,
    pub(crate) proof: P,
}

/// Read apart, since a field of this name that holds no text is ignored like any other.
#[derive(Deserialize)]
struct Remark {
    caveat: String,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Deserialize)]
struct Subject {
    puzzle: String,
}

pub(crate) fn read(reader: impl Read, other_reader: OtherReader) -> Result<Certificate, Refusal> {
    let bytes = bytes_within(reader, MAX_BYTES)?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    // The game decides how the proof is read, wherever in the file the two stand.
    let names_blobs = |subject: Subject| subject.puzzle.lines().any(|line| line == "game: blobs");
    if serde_json::from_slice(json).is_ok_and(names_blobs) {
        certificate::<blobs::Proof>(json, &BLOB_LIMITS, other_reader)
    } else {
        certificate::<Proof>(json, &ROOM_LIMITS, other_reader)
    }
}

fn bytes_within(reader: impl Read, max_bytes: u64) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    let read = reader.take(max_bytes + 1).read_to_end(&mut bytes);
    read.map_err(|error| malformed(format_args!("it cannot be read: {error}")))?;
    if bytes.len() as u64 > max_bytes {
        return Err(malformed(format_args!("it is larger than {max_bytes} bytes")));
    }
    Ok(bytes)
}

fn certificate<P: DeserializeOwned + Into<AnyProof>>(
    json: &[u8],
    limits: &TextLimits,
    other_reader: OtherReader,
) -> Result<Certificate, Refusal> {
    let fields = serde_json::from_slice::<Fields<P>>(json);
    // A later format is refused as such, even where its fields do not parse.
    let format = match &fields {
        Ok(fields) => fields.format,
        Err(_) => serde_json::from_slice::<Version>(json).map_or(LAST_FORMAT, |version| version.format),
    };
    if !(1..=LAST_FORMAT).contains(&format) {
        return Err(malformed(format_args!(
            "it has format {format}; this version reads formats 1 to {LAST_FORMAT}"
        )));
    }
    let Fields { puzzle, goal, status, value, bound, solution, tie_break, proof, .. } =
        fields.map_err(malformed)?;
    let proof: AnyProof = proof.into();
    if format != proof.format() {
        return Err(malformed(format_args!(
            "it has format {format}, but its proof has format {}",
            proof.format()
        )));
    }
    let puzzle = read_puzzle(&puzzle, limits.puzzle, other_reader)?;
    let solution = solution.map(|text| read_solution(&text, limits.solution)).transpose()?;
    let mut certificate =
        Certificate::new(puzzle, Claim { goal, status, value, bound, solution, tie_break }, proof);
    if status == Status::Impossible {
        certificate.caveat = serde_json::from_slice(json).ok().map(|Remark { caveat }| caveat);
    }
    Ok(certificate)
}

fn read_puzzle(text: &str, max_bytes: usize, other_reader: OtherReader) -> Result<AnyPuzzle, Refusal> {
    if text.len() > max_bytes {
        return Err(malformed(format_args!("its puzzle is longer than {max_bytes} bytes")));
    }
    match clean_text::read(text) {
        Some(puzzle) => Ok(puzzle),
        None => other_reader(text).map_err(|error| malformed(format_args!("in its puzzle, {error}"))),
    }
}

fn read_solution(text: &str, max_bytes: usize) -> Result<Solution, Refusal> {
    // Every action has a comma or two, so this bounds the memory that the parsed solution takes.
    if text.matches(',').count() > 2 * BlobPuzzle::MAX_MOVES {
        return Err(malformed(format_args!("its solution has more than {} moves", BlobPuzzle::MAX_MOVES)));
    }
    if text.len() > max_bytes {
        return Err(malformed(format_args!("its solution is longer than {max_bytes} bytes")));
    }
    text.parse().map_err(|error| malformed(format_args!("in its solution, {error}")))
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use super::{MAX_BYTES, bytes_within};

    #[test]
    fn reading_stops_at_the_size_limit() {
        let endless = bytes_within(io::repeat(b' '), 64).unwrap_err();
        assert_eq!(endless.to_string(), "malformed certificate: it is larger than 64 bytes");
        assert_eq!(bytes_within(io::repeat(b' ').take(64), 64), Ok(vec![b' '; 64]));
        assert_eq!(MAX_BYTES, 1024 * 1024 * 1024, "the manual states this limit");
    }
}
