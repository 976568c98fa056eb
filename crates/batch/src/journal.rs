//! Every result so far, in two files that grow by whole lines.
//!
//! `results.jsonl` gets the final ones. `earlier.jsonl` gets those of short tries, and keeps those of
//! puzzles that have left the input. A line is added only once its certificate is on the disk.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use tarstuff_jobs::folder::about;

use crate::News;
use crate::folder::{Draft, EARLIER, Folder, RESULTS, cannot_write, flush_folder};
use crate::record::{self, Key, Line, Read, Record};
use crate::roster::{Roster, Span};

pub(crate) struct Journal {
    earlier: Log,
    results: Log,
    /// The latest result of each puzzle that is not on the roster.
    others: Vec<Place>,
}

/// Where a line is.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    in_results: bool,
    span: Span,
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
        let mut latest: HashMap<Key, (Record, Place, bool)> = HashMap::new();
        let mut open = |name, in_results| {
            Log::open(folder.path.join(name), hear, |key, record: Record, has_certificate, span| {
                if latest.get(&key).is_none_or(|(known, ..)| known.rank() <= record.rank()) {
                    latest.insert(key, (record, Place { in_results, span }, has_certificate));
                }
            })
        };
        let (results, earlier) = (open(RESULTS, true)?, open(EARLIER, false)?);
        flush_folder(&folder.path);
        for (at, entry) in roster.entries.iter().enumerate() {
            let Some((key, (record, place, has_certificate))) =
                entry.key.and_then(|key| latest.remove_entry(&key))
            else {
                continue;
            };
            let Ok(input) = roster.spool.input(entry.span)? else { continue };
            if has_certificate && !folder.certificate(&key.stem(input.puzzle.name())).is_file() {
                hear(News::Warning(format!("{}: its certificate is gone; solving it again", input.source)));
            } else {
                roster.latest[at] = Some((record, place));
            }
        }
        let mut others: Vec<Place> = latest.into_values().map(|(_, place, _)| place).collect();
        others.sort_by_key(|place| (place.in_results, place.span.start));
        Ok(Self { earlier, results, others })
    }

    /// Adds lines, each with whether it is final. They are on the disk when this returns.
    pub(crate) fn add<'a>(
        &mut self,
        lines: impl Iterator<Item = (&'a [u8], bool)>,
    ) -> io::Result<Vec<Place>> {
        let (mut for_earlier, mut for_results, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for (line, in_results) in lines {
            let (log, bytes) = if in_results {
                (&self.results, &mut for_results)
            } else {
                (&self.earlier, &mut for_earlier)
            };
            places.push(Place {
                in_results,
                span: Span { start: log.len + bytes.len() as u64, len: line.len() },
            });
            bytes.extend(line);
        }
        self.earlier.append(&for_earlier)?;
        self.results.append(&for_results).map(|()| places)
    }

    pub(crate) fn line(&self, place: Place) -> io::Result<Line> {
        Ok(serde_json::from_slice(&self.bytes(place)?)?)
    }

    fn bytes(&self, place: Place) -> io::Result<Vec<u8>> {
        let log = if place.in_results { &self.results } else { &self.earlier };
        place.span.read(&log.reader).map_err(|error| about(&log.path, "cannot read it", &error))
    }

    /// Puts a draft with the whole roster's results in the place of `results.jsonl`. In this order, every
    /// result is in one of the two files at every moment.
    pub(crate) fn close(mut self, results: Draft) -> io::Result<()> {
        let mut kept = Draft::new(self.earlier.path.clone())?;
        for &place in &self.others {
            let line = self.bytes(place)?;
            kept.write_all(&line)?;
            if place.in_results {
                self.earlier.write(&line)?;
            }
        }
        self.earlier.flush()?;
        let (path, has_others) = (self.earlier.path.clone(), !self.others.is_empty());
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
        mut found: impl FnMut(Key, Record, bool, Span),
    ) -> io::Result<Self> {
        let cannot_read = |error| about(&path, "cannot open it", &error);
        let file = File::options().read(true).append(true).create(true).open(&path).map_err(cannot_read)?;
        let (mut reader, mut line, mut len) = (BufReader::new(&file), Vec::new(), 0);
        for number in 1.. {
            line.clear();
            reader.read_until(b'\n', &mut line).map_err(cannot_read)?;
            let (place, is_whole) = (|| format!("{}:{number}", path.display()), line.ends_with(b"\n"));
            match record::read(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line)) {
                Read::Refused(cause) => return Err(io::Error::other(format!("{}: {cause}", place()))),
                // A crash in mid-line leaves a tail, which was never reported.
                _ if !is_whole => break,
                Read::Result { key, record, has_certificate } => {
                    let mark = line.iter().position(|&byte| byte == b'{').unwrap_or(0);
                    found(
                        key,
                        record,
                        has_certificate,
                        Span { start: len + mark as u64, len: line.len() - mark },
                    );
                }
                Read::Damaged if !line.trim_ascii().is_empty() => {
                    hear(News::Warning(format!(
                        "{}: this line is damaged; its puzzle is solved again",
                        place()
                    )));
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
        if lines.is_empty() { Ok(()) } else { self.write(lines).and_then(|()| self.flush()) }
    }

    fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        self.len += lines.len() as u64;
        self.file.write_all(lines).map_err(|error| cannot_write(&self.path, &error))
    }

    fn flush(&self) -> io::Result<()> {
        self.file.sync_data().map_err(|error| cannot_write(&self.path, &error))
    }
}
