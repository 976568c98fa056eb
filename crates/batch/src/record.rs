//! What a batch adds to a result, so that it can know the result again.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tarstuff_jobs::Settings;
use tarstuff_puzzle::Status;

pub(crate) const FORMAT: u32 = 1;

/// A result as `--json` prints it.
pub(crate) type Line = Map<String, Value>;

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

/// The field `batch` of a line.
#[derive(Serialize, Deserialize)]
struct Stamp {
    format: u32,
    digest: String,
    copy: u32,
    time_limit_ms: u64,
    memory_limit: u64,
}

#[derive(Deserialize)]
struct Stamped {
    status: Status,
    seconds: f64,
    certificate: Option<String>,
    batch: Stamp,
}

/// A line of the folder, read back.
pub(crate) enum Read {
    Result {
        key: Key,
        record: Record,
        has_certificate: bool,
    },
    /// It tells of a puzzle without a result, which is always tried again.
    NoResult,
    Damaged,
    Refused(String),
}

impl Record {
    /// Whether these limits leave nothing to try.
    pub(crate) fn is_final(&self, settings: &Settings) -> bool {
        self.status.is_decided()
            || self.time_limit >= settings.time_limit && self.memory_limit >= settings.memory_limit
    }

    /// Orders two records of one puzzle by which came later.
    pub(crate) fn rank(&self) -> (bool, f64) {
        (self.status.is_decided(), self.seconds)
    }

    pub(crate) fn stamp(&self, key: Key, line: &mut Line) {
        let stamp = Stamp {
            format: FORMAT,
            digest: format!("{:016x}", key.digest),
            copy: key.copy,
            time_limit_ms: self.time_limit.as_micros().div_ceil(1000) as u64,
            memory_limit: self.memory_limit,
        };
        // With few digits, it reads back as exactly the same number.
        line.insert("seconds".to_owned(), ((self.seconds * 1e6).round() / 1e6).into());
        line.insert("batch".to_owned(), serde_json::to_value(stamp).unwrap_or_default());
    }
}

/// Marks a line that tells of a puzzle without a result.
pub(crate) fn stamp_without_result(line: &mut Line) {
    line.insert("batch".to_owned(), serde_json::json!({ "format": FORMAT }));
}

pub(crate) fn read(line: &[u8]) -> Read {
    if let Ok(Stamped { status, seconds, certificate, batch }) = serde_json::from_slice(line)
        && let (FORMAT, Ok(digest)) = (batch.format, u64::from_str_radix(&batch.digest, 16))
    {
        let (time_limit, memory_limit) = (Duration::from_millis(batch.time_limit_ms), batch.memory_limit);
        let (key, record) =
            (Key { digest, copy: batch.copy }, Record { status, seconds, time_limit, memory_limit });
        return Read::Result { key, record, has_certificate: certificate.is_some() };
    }
    let Ok(line) = serde_json::from_slice::<Line>(line) else { return Read::Damaged };
    match line.get("batch").map(|stamp| (stamp["format"].as_u64(), stamp["digest"].is_null())) {
        None => Read::Refused("no batch wrote this line; give another folder with --out".to_owned()),
        Some((Some(format), _)) if format > FORMAT.into() => {
            Read::Refused(format!("it has format {format}; this version reads format {FORMAT}"))
        }
        Some((Some(_), true)) => Read::NoResult,
        Some(_) => Read::Damaged,
    }
}
