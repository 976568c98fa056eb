//! What a batch adds to a result, so that it can know the result again.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tarstuff_jobs::Settings;
use tarstuff_jobs::folder::stem;
use tarstuff_jobs::lines::{Line, ResultLine, SurveyLine};
use tarstuff_puzzle::{Claim, Status};

use crate::tried::Tried;

const FORMAT: u32 = 1;
/// The stamp is a line's last field. Inside a string, these quotes would be escaped.
const STAMP: &[u8] = br#","batch":{"#;

/// Stands for a puzzle, the algorithm and the tie-break, wherever it is in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(crate) digest: u64,
    /// From 1, for a puzzle that comes more than once.
    pub(crate) copy: u32,
}

/// How far a puzzle has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) status: Status,
    pub(crate) seconds: f64,
    /// The limits that have been used up.
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit: u64,
}

/// A line of the folder.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stamped<L> {
    #[serde(flatten)]
    pub(crate) line: L,
    batch: Stamp,
}

#[derive(Serialize, Deserialize)]
struct Stamp {
    format: u32,
    /// `None` for a puzzle without a result.
    #[serde(flatten)]
    tried: Option<Tries>,
}

#[derive(Serialize, Deserialize)]
struct Tries {
    digest: String,
    copy: u32,
    time_limit_ms: u64,
    memory_limit: u64,
    /// The CRC-32 of the line without its stamp. Older folders have neither checksum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    certificate_checksum: Option<u32>,
}

/// A line of the folder, read back.
pub(crate) enum Read {
    Result {
        key: Key,
        record: Record,
        certificate: Option<Cited>,
    },
    /// It tells of a puzzle without a result, which is always tried again.
    NoResult,
    Damaged,
    Refused(String),
}

/// The certificate that a line names.
#[derive(Clone, Copy)]
pub(crate) struct Cited {
    pub(crate) checksum: Option<u32>,
}

impl Key {
    /// What its certificate and its checkpoint are called.
    pub(crate) fn stem(self, name: &str) -> String {
        stem(name, self.digest, self.copy)
    }
}

impl Record {
    /// Whether these limits leave nothing to try.
    pub(crate) fn is_final(&self, settings: &Settings) -> bool {
        self.status.is_decided()
            || self.status == Status::Feasible && settings.stops_at_first
            || self.time_limit >= settings.time_limit && self.memory_limit >= settings.memory_limit
    }

    /// Orders two records of one puzzle by which came later.
    pub(crate) fn rank(&self) -> (bool, f64) {
        (self.status.is_decided(), self.seconds)
    }

    pub(crate) fn stamp<L: Tried>(&self, key: Key, mut line: L, certificate: Option<&[u8]>) -> Stamped<L> {
        // With few digits, it reads back as exactly the same number.
        *line.seconds() = (self.seconds * 1e6).round() / 1e6;
        let tried = Tries {
            digest: format!("{:016x}", key.digest),
            copy: key.copy,
            time_limit_ms: self.time_limit.as_micros().div_ceil(1000) as u64,
            memory_limit: self.memory_limit,
            checksum: None,
            certificate_checksum: certificate.map(crc32fast::hash),
        };
        Stamped { line, batch: Stamp { format: FORMAT, tried: Some(tried) } }
    }
}

impl<L: Serialize> Stamped<L> {
    /// The text for the folder, with a checksum of what the line says now.
    pub(crate) fn seal(&mut self) -> serde_json::Result<String> {
        if let Some(tried) = &mut self.batch.tried {
            tried.checksum = Some(crc32fast::hash(&serde_json::to_vec(&self.line)?));
        }
        serde_json::to_string(self)
    }
}

impl Stamped<Line> {
    /// The line of a puzzle without a result.
    pub(crate) fn without_result(line: Line) -> Self {
        Self { line, batch: Stamp { format: FORMAT, tried: None } }
    }
}

impl<L: Tried> Stamped<L> {
    pub(crate) fn into_any(self) -> Stamped<Line> {
        Stamped { line: self.line.into(), batch: self.batch }
    }
}

pub(crate) fn read(line: &[u8]) -> Read {
    read_result::<ResultLine>(line)
        .or_else(|| read_result::<SurveyLine>(line))
        .unwrap_or_else(|| read_other(line))
}

fn read_result<L: Tried>(text: &[u8]) -> Option<Read> {
    let Stamped::<L> { mut line, batch } = serde_json::from_slice(text).ok()?;
    if batch.format != FORMAT {
        return None;
    }
    let tried = batch.tried?;
    let is_altered = tried.checksum.is_some() && tried.checksum != checksum(text);
    if is_altered || line.claim().is_some_and(contradicts_itself) {
        return Some(Read::Damaged);
    }
    let key = Key { digest: u64::from_str_radix(&tried.digest, 16).ok()?, copy: tried.copy };
    let record = Record {
        status: line.status(),
        seconds: *line.seconds(),
        time_limit: Duration::from_millis(tried.time_limit_ms),
        memory_limit: tried.memory_limit,
    };
    let certificate = line.certificate().is_some().then_some(Cited { checksum: tried.certificate_checksum });
    Some(Read::Result { key, record, certificate })
}

/// What `seal` would have put in this text.
fn checksum(text: &[u8]) -> Option<u32> {
    let stamp = text.windows(STAMP.len()).rposition(|window| window == STAMP)?;
    Some(crc32fast::hash(&[&text[..stamp], b"}"].concat()))
}

fn contradicts_itself(claim: &Claim) -> bool {
    let best = claim.solution.clone().zip(claim.value);
    *claim != Claim::new(claim.goal, best, claim.bound, claim.tie_break)
}

/// Any program may have written it, so it is taken to have no particular fields.
fn read_other(line: &[u8]) -> Read {
    let Ok(line) = serde_json::from_slice::<Map<String, Value>>(line) else { return Read::Damaged };
    let Some(stamp) = line.get("batch") else {
        return Read::Refused("no batch wrote this line; give another folder with --out".to_owned());
    };
    match stamp["format"].as_u64() {
        Some(format) if format > FORMAT.into() => {
            Read::Refused(format!("it has format {format}; this version reads format {FORMAT}"))
        }
        Some(_) if stamp["digest"].is_null() => Read::NoResult,
        _ => Read::Damaged,
    }
}
