//! Commits what the tries have found: first the certificates, then the lines, and only then the news.

use std::collections::HashMap;
use std::time::Duration;
use std::{fs, io};

use tarstuff_jobs::Settings;
use tarstuff_jobs::draft::flush_together;

use super::attempt::{Ended, Kept};
use crate::batch::{News, Progress};
use crate::folder::Folder;
use crate::journal::Journal;
use crate::record::Record;
use crate::span::Bookmark;

pub(super) struct Ledger<'a> {
    pub(super) settings: Settings,
    pub(super) folder: &'a Folder,
    pub(super) journal: &'a mut Journal,
    /// The roster's, by entry.
    pub(super) latest: &'a mut [Option<(Record, Bookmark)>],
    pub(super) failures: &'a mut HashMap<usize, String>,
    pub(super) settled: usize,
    pub(super) hear: &'a mut dyn FnMut(News),
}

/// What has happened since the last commit.
#[derive(Default)]
pub(super) struct Pending {
    pub(super) ended: Vec<(usize, Ended)>,
    pub(super) warnings: Vec<String>,
}

impl Ledger<'_> {
    pub(super) fn commit(&mut self, pending: Pending, time_left: Option<Duration>) -> io::Result<()> {
        for warning in pending.warnings {
            (self.hear)(News::Warning(warning));
        }
        let mut kept = Vec::new();
        for (at, ended) in pending.ended {
            match ended {
                Ended::Kept(result) => kept.push((at, result)),
                Ended::Failed(message) => {
                    (self.hear)(News::Error(message.clone()));
                    self.failures.insert(at, message);
                    self.settled += 1;
                }
                Ended::Stopped => {}
            }
        }
        self.store(kept)?;
        (self.hear)(News::Progress(Progress { settled: self.settled, total: self.latest.len(), time_left }));
        Ok(())
    }

    fn store(&mut self, mut kept: Vec<(usize, Kept)>) -> io::Result<()> {
        let certificates: Vec<_> = kept.iter_mut().filter_map(|(_, kept)| kept.certificate.take()).collect();
        if !certificates.is_empty() {
            flush_together(&self.folder.certificates, &certificates)?;
        }
        let lines = kept.iter().map(|(_, kept)| (&kept.line[..], kept.record.is_final(&self.settings)));
        let bookmarks = self.journal.add(lines)?;
        for ((at, kept), bookmark) in kept.into_iter().zip(bookmarks) {
            self.latest[at] = Some((kept.record, bookmark));
            if kept.record.is_final(&self.settings) {
                self.settled += 1;
            }
            if let Some(path) = kept.spent_checkpoint {
                _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}
