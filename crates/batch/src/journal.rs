//! Every result so far, in two files that grow by whole lines.
//!
//! `results.jsonl` gets the final ones. `earlier.jsonl` gets those of short tries, and keeps those of
//! puzzles that have left the input. A line is added only once its certificate is on the disk.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::de::DeserializeOwned;
use tarstuff_jobs::draft::{Draft, about, cannot_write};
use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::ResultLine;
use tarstuff_jobs::os::flush_folder;

use crate::batch::News;
use crate::certificate::{self, Flaw};
use crate::folder::{EARLIER, Folder, RESULTS};
use crate::record::{self, Cited, Key, Read, Record, Stamped};
use crate::roster::Roster;
use crate::span::{Bookmark, Span};

pub(crate) struct Journal {
    earlier: Log,
    results: Log,
    /// The latest result of each puzzle that is not on the roster.
    others: Vec<Bookmark>,
}

/// A result that an earlier run left.
struct Found {
    record: Record,
    bookmark: Bookmark,
    certificate: Option<Cited>,
}

struct Log {
    path: PathBuf,
    file: File,
    /// The same file, for threads that take turns to read it.
    reader: Mutex<File>,
    len: u64,
}

impl Journal {
    /// Gives each entry of the roster its latest result.
    pub(crate) fn open(folder: &Folder, roster: &mut Roster, hear: &mut dyn FnMut(News)) -> io::Result<Self> {
        let mut latest: HashMap<Key, Found> = HashMap::new();
        let mut open = |name, in_results| {
            Log::open(folder.path.join(name), hear, |key, record: Record, certificate, span| {
                if latest.get(&key).is_none_or(|known| known.record.rank() <= record.rank()) {
                    latest
                        .insert(key, Found { record, bookmark: Bookmark { in_results, span }, certificate });
                }
            })
        };
        let results = open(RESULTS, true)?;
        let earlier = open(EARLIER, false)?;
        flush_folder(&folder.path);
        let mut journal = Self { earlier, results, others: Vec::new() };
        for (at, entry) in roster.entries.iter().enumerate() {
            let Some(key) = entry.key else { continue };
            let Some(found) = latest.remove(&key) else { continue };
            let Ok(input) = roster.spool.input(entry.span)? else { continue };
            let path = folder.certificate(&key.stem(input.puzzle.name()));
            let complaint = match journal.flaw(&found, &input, &path)? {
                None => {
                    roster.latest[at] = Some((found.record, found.bookmark));
                    continue;
                }
                // A later try may have written its certificate, and been killed before it could add its line.
                Some(Flaw::Differs) if !found.record.status.is_decided() => continue,
                Some(Flaw::Differs) => "its result and its certificate differ",
                Some(Flaw::Damaged) => "its certificate is damaged",
                Some(Flaw::Gone) => "its certificate is gone",
            };
            hear(News::Warning(format!("{}: {complaint}; solving it again", input.source)));
        }
        journal.others = latest.into_values().map(|found| found.bookmark).collect();
        journal.others.sort_by_key(|bookmark| (bookmark.in_results, bookmark.span.start));
        Ok(journal)
    }

    fn flaw(&self, found: &Found, input: &Input, certificate: &Path) -> io::Result<Option<Flaw>> {
        let Some(Cited { checksum }) = found.certificate else { return Ok(None) };
        if input.dossier.is_some() {
            return Ok(certificate::flaw(certificate, checksum, None));
        }
        let result: Stamped<ResultLine> = self.line(found.bookmark)?;
        Ok(certificate::flaw(certificate, checksum, Some((&input.puzzle, &result.line.claim))))
    }

    /// Adds lines, each with whether it is final. They are on the disk when this returns.
    pub(crate) fn add<'a>(
        &mut self,
        lines: impl Iterator<Item = (&'a [u8], bool)>,
    ) -> io::Result<Vec<Bookmark>> {
        let mut for_earlier = Vec::new();
        let mut for_results = Vec::new();
        let mut bookmarks = Vec::new();
        for (line, in_results) in lines {
            let waiting = if in_results { &mut for_results } else { &mut for_earlier };
            let start = self.log(in_results).len + waiting.len() as u64;
            bookmarks.push(Bookmark { in_results, span: Span { start, len: line.len() } });
            waiting.extend(line);
        }
        self.earlier.append(&for_earlier)?;
        self.results.append(&for_results)?;
        Ok(bookmarks)
    }

    pub(crate) fn line<L: DeserializeOwned>(&self, bookmark: Bookmark) -> io::Result<Stamped<L>> {
        Ok(serde_json::from_slice(&self.bytes(bookmark)?)?)
    }

    fn log(&self, in_results: bool) -> &Log {
        if in_results { &self.results } else { &self.earlier }
    }

    fn bytes(&self, bookmark: Bookmark) -> io::Result<Vec<u8>> {
        let log = self.log(bookmark.in_results);
        bookmark.span.read(&log.reader).map_err(|error| about(&log.path, "cannot read it", &error))
    }

    /// Puts a draft with the whole roster's results in the place of `results.jsonl`. In this order, every
    /// result is in one of the two files at every moment.
    pub(crate) fn close(mut self, results: Draft) -> io::Result<()> {
        let mut kept = Draft::new(self.earlier.path.clone())?;
        for &bookmark in &self.others {
            let line = self.bytes(bookmark)?;
            kept.write_all(&line)?;
            if bookmark.in_results {
                self.earlier.write(&line)?;
            }
        }
        self.earlier.flush()?;
        let path = self.earlier.path.clone();
        let has_others = !self.others.is_empty();
        drop(self);
        results.finish()?;
        if has_others {
            kept.finish()
        } else {
            fs::remove_file(&path).map_err(|error| cannot_write(&path, &error))
        }
    }
}

impl Log {
    fn open(
        path: PathBuf,
        hear: &mut dyn FnMut(News),
        mut found: impl FnMut(Key, Record, Option<Cited>, Span),
    ) -> io::Result<Self> {
        let cannot_read = |error| about(&path, "cannot open it", &error);
        let file = File::options().read(true).append(true).create(true).open(&path).map_err(cannot_read)?;
        let mut reader = BufReader::new(&file);
        let mut line = Vec::new();
        let mut len = 0;
        for number in 1.. {
            line.clear();
            reader.read_until(b'\n', &mut line).map_err(cannot_read)?;
            let at_line = |what: &str| format!("{}:{number}: {what}", path.display());
            match record::read(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line)) {
                Read::Refused(cause) => return Err(io::Error::other(at_line(&cause))),
                // A crash in mid-line leaves a tail, which was never reported.
                _ if !line.ends_with(b"\n") => break,
                Read::Result { key, record, certificate } => {
                    let brace = line.iter().position(|&byte| byte == b'{').unwrap_or(0);
                    let span = Span { start: len + brace as u64, len: line.len() - brace };
                    found(key, record, certificate, span);
                }
                Read::Damaged if !line.trim_ascii().is_empty() => {
                    hear(News::Warning(at_line("this line is damaged; its puzzle is solved again")));
                }
                Read::Damaged | Read::NoResult => {}
            }
            len += line.len() as u64;
        }
        if !line.is_empty() {
            let cut = File::options().write(true).open(&path).and_then(|file| file.set_len(len));
            cut.map_err(|error| cannot_write(&path, &error))?;
        }
        let reader = Mutex::new(file.try_clone().map_err(cannot_read)?);
        Ok(Self { path, file, reader, len })
    }

    fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        self.write(lines)?;
        self.flush()
    }

    fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        self.len += lines.len() as u64;
        self.file.write_all(lines).map_err(|error| cannot_write(&self.path, &error))
    }

    fn flush(&self) -> io::Result<()> {
        self.file.sync_data().map_err(|error| cannot_write(&self.path, &error))
    }
}
