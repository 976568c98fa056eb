//! One try of one puzzle, with its checkpoints and its certificate.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use tarstuff_jobs::input::Input;
use tarstuff_jobs::{Done, Event, Order, Runner, Settings, Task};
use tarstuff_puzzle::Status;

use crate::folder::{Draft, Folder, read_if_there};
use crate::record::{Key, Record};
use crate::schedule::Try;

pub(super) struct Attempt<'a> {
    pub(super) folder: &'a Folder,
    /// The limits of the whole batch.
    pub(super) whole: &'a Settings,
    pub(super) next: &'a Try,
    pub(super) key: Key,
    pub(super) stop: &'a AtomicBool,
    pub(super) warn: &'a dyn Fn(String),
}

pub(super) enum Ended {
    Kept(Kept),
    /// The solver crashed or refused its own answer. An earlier result stands.
    Failed(String),
    Stopped,
}

/// A result that waits to be committed.
pub(super) struct Kept {
    pub(super) record: Record,
    pub(super) line: Vec<u8>,
    /// It is written, but not yet flushed.
    pub(super) certificate: Option<PathBuf>,
    /// The checkpoint of a puzzle that is now decided.
    pub(super) spent_checkpoint: Option<PathBuf>,
}

impl Attempt<'_> {
    pub(super) fn make(&self, input: Input, runner: &mut dyn Runner) -> io::Result<Ended> {
        let stem = self.key.stem(input.puzzle.name());
        let (path, mut crashes) = (self.folder.checkpoint(&stem), 0);
        let mut order = Order { input, settings: self.next.settings, task: Task::Solve, checkpoint: None };
        loop {
            order.checkpoint = read_if_there(&path)?;
            let (mut has_checkpoint, mut written) = (order.checkpoint.is_some(), Ok(()));
            let done = runner.run(&order, self.stop, &mut |event| match event {
                Event::Checkpoint(bytes) => {
                    (has_checkpoint, written) =
                        (true, Draft::of(path.clone(), &bytes).and_then(Draft::finish));
                }
                Event::Warning(warning) => (self.warn)(warning),
                Event::Progress { .. } => {}
            });
            let source = &order.input.source;
            match done {
                Ok(done) => {
                    // One from another machine comes only with the result.
                    if let Some(bytes) = done
                        .checkpoint
                        .as_ref()
                        .filter(|&bytes| read_if_there(&path).ok().flatten().as_ref() != Some(bytes))
                    {
                        written = Draft::of(path.clone(), bytes).and_then(Draft::finish);
                    }
                    return written.and_then(|()| self.keep(done, &stem, has_checkpoint.then_some(path)));
                }
                Err(_) if self.stop.load(Ordering::Relaxed) => return Ok(Ended::Stopped),
                // The system may have ended it for another's sake.
                Err(crash) if crashes == 0 => (self.warn)(format!("{source}: {crash}; trying once more")),
                Err(crash) => return Ok(Ended::Failed(format!("{source}: {crash}"))),
            }
            crashes += 1;
        }
    }

    fn keep(
        &self,
        Done { mut line, certificate, .. }: Done,
        stem: &str,
        checkpoint: Option<PathBuf>,
    ) -> io::Result<Ended> {
        let field = |name| line.get(name).unwrap_or(&Value::Null);
        let Ok(status) = Status::deserialize(field("status")) else {
            return Ok(Ended::Failed(
                field("error").as_str().unwrap_or("the solver gave no result").to_owned(),
            ));
        };
        let (earlier, limit) = (self.next.earlier, field("limit").as_str());
        let record = Record {
            status,
            seconds: field("seconds").as_f64().unwrap_or(0.0) + earlier.map_or(0.0, |record| record.seconds),
            time_limit: match limit {
                Some("interrupt") => earlier.map_or(Duration::ZERO, |record| record.time_limit),
                // More time would not help.
                Some("memory") => self.whole.time_limit,
                _ => self.next.reaches,
            },
            memory_limit: if limit == Some("memory") {
                self.next.settings.memory_limit
            } else {
                self.whole.memory_limit
            },
        };
        let certificate =
            certificate.map(|bytes| Draft::of(self.folder.certificate(stem), &bytes)?.finish_unflushed());
        let certificate = certificate.transpose()?;
        line.insert(
            "certificate".to_owned(),
            certificate.as_ref().map(|path| path.display().to_string()).into(),
        );
        record.stamp(self.key, &mut line);
        let mut line = serde_json::to_vec(&line)?;
        line.push(b'\n');
        Ok(Ended::Kept(Kept {
            record,
            line,
            certificate,
            spent_checkpoint: checkpoint.filter(|_| status.is_decided()),
        }))
    }
}
