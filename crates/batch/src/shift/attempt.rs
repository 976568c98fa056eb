//! One try of one puzzle, with its checkpoints and its certificate.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, io};

use tarstuff_jobs::draft::Draft;
use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::Line;
use tarstuff_jobs::{Done, Event, Order, Runner, Settings};
use tarstuff_puzzle::Status;
use tarstuff_solver::Limit;

use crate::folder::{Folder, read_if_there};
use crate::record::{Key, Record};
use crate::schedule::Try;
use crate::tried::Tried;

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

/// A puzzle's checkpoint on the disk.
struct CheckpointFile {
    path: PathBuf,
    exists: bool,
    /// How the latest write went.
    written: io::Result<()>,
}

impl Attempt<'_> {
    pub(super) fn make(&self, input: Input, runner: &mut dyn Runner) -> io::Result<Ended> {
        let stem = self.key.stem(input.puzzle.name());
        let path = input
            .dossier
            .as_ref()
            .map_or_else(|| self.folder.checkpoint(&stem), |it| self.folder.notebook(it));
        let mut order = Order::new(input, self.next.settings);
        let mut has_crashed = false;
        loop {
            order.checkpoint = read_if_there(&path)?;
            let mut file =
                CheckpointFile { path: path.clone(), exists: order.checkpoint.is_some(), written: Ok(()) };
            let done = runner.run(&order, self.stop, &mut |event| match event {
                Event::Checkpoint(bytes) => file.replace(&bytes),
                Event::Warning(warning) => (self.warn)(warning),
                Event::Progress { .. } => {}
            });
            match done {
                Ok(done) => return self.keep(done, &stem, file),
                Err(_) if self.stop.load(Ordering::Relaxed) => return Ok(Ended::Stopped),
                Err(crash) if has_crashed => return Ok(Ended::Failed(crash.message)),
                // The system may have ended it for another's sake.
                Err(crash) => (self.warn)(format!("{crash}; trying once more")),
            }
            has_crashed = true;
        }
    }

    fn keep(&self, done: Done, stem: &str, mut checkpoint: CheckpointFile) -> io::Result<Ended> {
        // One from another machine comes only with the result.
        if let Some(bytes) = &done.checkpoint
            && !checkpoint.holds(bytes)
        {
            checkpoint.replace(bytes);
        }
        checkpoint.written?;
        let certificate = done.certificate.as_deref();
        Ok(match done.line {
            Line::Result(result) => {
                let kept = self.kept(*result, certificate, stem)?;
                let is_spent = checkpoint.exists && kept.record.status.is_decided();
                Ended::Kept(Kept { spent_checkpoint: is_spent.then_some(checkpoint.path), ..kept })
            }
            // Its notebook stays, for the wins in it.
            Line::Survey(room) => Ended::Kept(self.kept(*room, certificate, stem)?),
            Line::Error(line) => Ended::Failed(line.error),
            Line::Audit(_) => unreachable!("a batch orders no audit"),
        })
    }

    fn kept(&self, mut result: impl Tried, certificate: Option<&[u8]>, stem: &str) -> io::Result<Kept> {
        let write = |bytes| Draft::of(self.folder.certificate(stem), bytes)?.finish_unflushed();
        let path = certificate.map(write).transpose()?;
        *result.certificate() = path.as_ref().map(|path| path.display().to_string());
        let record = self.record(&mut result);
        let line = record.stamp(self.key, result, certificate).seal()? + "\n";
        Ok(Kept { record, line: line.into_bytes(), certificate: path, spent_checkpoint: None })
    }

    /// How far the puzzle has come, with its earlier tries.
    fn record(&self, result: &mut impl Tried) -> Record {
        let earlier = self.next.earlier;
        let mut record = Record {
            status: result.status(),
            seconds: *result.seconds() + earlier.map_or(0.0, |record| record.seconds),
            time_limit: self.next.reaches,
            memory_limit: self.whole.memory_limit,
        };
        let had_before = earlier.map_or(Duration::ZERO, |record| record.time_limit);
        match result.limit() {
            Some(Limit::Interrupt) => record.time_limit = had_before,
            None if self.whole.stops_at_first && record.status == Status::Feasible => {
                record.time_limit = had_before
            }
            Some(Limit::Memory) => {
                // More time would not help.
                record.time_limit = self.whole.time_limit;
                record.memory_limit = self.next.settings.memory_limit;
            }
            Some(Limit::Time) | None => {}
        }
        record
    }
}

impl CheckpointFile {
    fn replace(&mut self, bytes: &[u8]) {
        self.exists = true;
        self.written = Draft::of(self.path.clone(), bytes).and_then(Draft::finish);
    }

    fn holds(&self, bytes: &[u8]) -> bool {
        fs::read(&self.path).is_ok_and(|stored| stored == bytes)
    }
}
