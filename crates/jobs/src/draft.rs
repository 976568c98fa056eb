//! Writes a file whole or not at all: under a hidden name first, and then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::TempPath;

use crate::os;

const PREFIX: &str = ".tarstuff-";
const SUFFIX: &str = ".draft";
const CANNOT_WRITE: &str = "cannot write it";
/// A virus scanner holds a new file open for a moment.
const PAUSES_FOR_A_HELD_FILE: [Duration; 10] = [Duration::from_millis(100); 10];

/// A file that takes its place once it is finished. If it is dropped before, it leaves nothing behind.
pub struct Draft {
    file: BufWriter<File>,
    hidden: TempPath,
    path: PathBuf,
    complaint: &'static str,
}

impl Draft {
    pub fn new(path: PathBuf) -> io::Result<Self> {
        Self::with_complaint(path, CANNOT_WRITE)
    }

    pub fn of(path: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        let mut draft = Self::new(path)?;
        draft.write_all(bytes)?;
        Ok(draft)
    }

    /// Each of its errors gives the path, the complaint and the cause.
    pub(crate) fn with_complaint(path: PathBuf, complaint: &'static str) -> io::Result<Self> {
        // Made like any other file, it gets ordinary permissions and not those of a temporary one.
        let create = |hidden: &Path| File::create_new(hidden);
        let made = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder_of(&path), create);
        let (file, hidden) = made.map_err(|error| about(&path, complaint, &error))?.into_parts();
        Ok(Self { file: BufWriter::new(file), hidden, path, complaint })
    }

    /// For a writer that wants a file of its own.
    pub(crate) fn fill(&mut self, write: impl FnOnce(File) -> io::Result<()>) -> io::Result<()> {
        self.flush()?;
        self.file.get_ref().try_clone().and_then(write).map_err(|error| self.explain(&error))
    }

    /// Puts it in its place, so that it survives a power cut.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.file.get_ref().sync_all().map_err(|error| self.explain(&error))?;
        let path = self.finish_unflushed()?;
        os::flush_folder(folder_of(&path));
        Ok(())
    }

    /// Puts it in its place, and returns its path for [`flush_together`].
    pub fn finish_unflushed(mut self) -> io::Result<PathBuf> {
        self.flush()?;
        let Self { file, hidden, path, complaint } = self;
        drop(file);
        rename(hidden, &path).map_err(|error| about(&path, complaint, &error))?;
        Ok(path)
    }

    fn explain(&self, error: &io::Error) -> io::Error {
        about(&self.path, self.complaint, error)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.explain(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.explain(&error))
    }
}

/// Windows replaces no file that another program has open.
fn rename(mut hidden: TempPath, path: &Path) -> io::Result<()> {
    let mut pauses = PAUSES_FOR_A_HELD_FILE.into_iter();
    while let Err(refusal) = hidden.persist(path) {
        if !os::may_be_held_open(&refusal.error) {
            return Err(refusal.error);
        }
        let Some(pause) = pauses.next() else {
            let advice = "if another program has it open, close it there and run this command again";
            return Err(io::Error::other(format!("{}; {advice}", refusal.error)));
        };
        thread::sleep(pause);
        hidden = refusal.path;
    }
    Ok(())
}

/// Makes sure that these files of one folder would survive a power cut.
pub fn flush_together(folder: &Path, files: &[PathBuf]) -> io::Result<()> {
    // One flush of the whole file system is far cheaper than thousands of small ones.
    const MANY: usize = 16;
    if files.len() > MANY
        && let Some(flushed) = os::flush_file_system(folder)
    {
        return flushed.map_err(|error| cannot_write(folder, &error));
    }
    for path in files {
        let file = File::options().write(true).open(path);
        file.and_then(|file| file.sync_all()).map_err(|error| cannot_write(path, &error))?;
    }
    os::flush_folder(folder);
    Ok(())
}

/// Deletes the drafts that a killed program left, in a folder that no other is writing to.
pub fn sweep(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX)) {
            _ = fs::remove_file(entry.path());
        }
    }
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path).map_err(|error| about(path, "cannot make this folder", &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    about(path, CANNOT_WRITE, error)
}

/// The error, with the file and what could not be done.
pub fn about(path: &Path, what: &str, error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: {what}: {error}", path.display()))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files_in(folder: &Path) -> usize {
        fs::read_dir(folder).unwrap().count()
    }

    #[test]
    fn only_a_finished_draft_replaces_the_file_and_it_has_ordinary_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("results");
        fs::write(&path, "old").unwrap();
        let ordinary = fs::metadata(&path).unwrap().permissions();

        drop(Draft::of(path.clone(), b"abandoned").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"old");

        Draft::of(path.clone(), b"new").unwrap().finish().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions(), ordinary);
        assert_eq!(files_in(folder.path()), 1);
    }

    #[test]
    fn a_sweep_takes_only_drafts() {
        let folder = tempfile::tempdir().unwrap();
        let mine = folder.path().join(".letter.draft");
        fs::write(&mine, "").unwrap();
        Draft::new(folder.path().join("results")).unwrap().hidden.keep().unwrap();
        assert_eq!(files_in(folder.path()), 2);
        sweep(folder.path());
        assert_eq!(files_in(folder.path()), 1);
        assert!(mine.exists());
    }
}
