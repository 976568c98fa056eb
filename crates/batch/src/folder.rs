//! The files of a batch, each written whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tarstuff_jobs::folder::{CERTIFICATE, about};

pub const RESULTS: &str = "results.jsonl";
pub const TABLE: &str = "results.csv";
pub const REPORT: &str = "report.html";
pub(crate) const EARLIER: &str = "earlier.jsonl";
pub(crate) const CERTIFICATES: &str = "certificates";
const CHECKPOINTS: &str = "checkpoints";

/// A batch that was just killed may hold its lock a moment longer.
const LOCK_PAUSES: [Duration; 10] = [Duration::from_millis(50); 10];

/// A folder that no other batch is using.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) certificates: PathBuf,
    _lock: File,
}

/// A file that replaces another once it is finished.
pub(crate) struct Draft {
    path: PathBuf,
    draft: PathBuf,
    file: BufWriter<File>,
}

impl Folder {
    pub(crate) fn open(path: &Path, certificates: Option<&Path>) -> io::Result<Self> {
        let certificates = certificates.map_or_else(|| path.join(CERTIFICATES), Path::to_owned);
        for folder in [path, &certificates, &path.join(CHECKPOINTS)] {
            fs::create_dir_all(folder).map_err(|error| about(folder, "cannot make this folder", &error))?;
        }
        let cannot_lock = |error| about(path, "cannot lock this folder", &error);
        let lock = File::create(path.join(".lock")).map_err(cannot_lock)?;
        for pause in LOCK_PAUSES {
            match lock.try_lock() {
                Ok(()) => return Ok(Self { path: path.to_owned(), certificates, _lock: lock }),
                Err(TryLockError::WouldBlock) => thread::sleep(pause),
                Err(TryLockError::Error(error)) => return Err(cannot_lock(error)),
            }
        }
        Err(io::Error::other(format!("{}: another batch is using this folder", path.display())))
    }

    pub(crate) fn certificate(&self, stem: &str) -> PathBuf {
        self.certificates.join(format!("{stem}{CERTIFICATE}"))
    }

    pub(crate) fn checkpoint(&self, stem: &str) -> PathBuf {
        self.path.join(CHECKPOINTS).join(format!("{stem}.checkpoint"))
    }

    /// Makes sure that these certificates would survive a power cut.
    pub(crate) fn flush_certificates(&self, files: &[PathBuf]) -> io::Result<()> {
        // One flush of the whole file system is far cheaper than thousands of small ones.
        #[cfg(target_os = "linux")]
        if files.len() > 16 {
            let flushed = File::open(&self.certificates).and_then(|folder| Ok(rustix::fs::syncfs(folder)?));
            return flushed.map_err(|error| cannot_write(&self.certificates, &error));
        }
        for path in files {
            File::options()
                .write(true)
                .open(path)
                .and_then(|file| file.sync_all())
                .map_err(|error| cannot_write(path, &error))?;
        }
        flush_folder(&self.certificates);
        Ok(())
    }
}

impl Draft {
    pub(crate) fn new(path: PathBuf) -> io::Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let draft = path.with_file_name(format!(".{name}.draft"));
        let file = File::create(&draft).map_err(|error| cannot_write(&path, &error))?;
        Ok(Self { path, draft, file: BufWriter::new(file) })
    }

    pub(crate) fn of(path: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        let mut draft = Self::new(path)?;
        draft.write_all(bytes).map(|()| draft)
    }

    /// Puts it in its place, so that it survives a power cut.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.file.get_ref().sync_all().map_err(|error| cannot_write(&self.path, &error))?;
        self.finish_unflushed().map(|path| path.parent().into_iter().for_each(flush_folder))
    }

    /// Puts it in its place, and leaves the flush to the caller.
    pub(crate) fn finish_unflushed(mut self) -> io::Result<PathBuf> {
        self.flush()?;
        fs::rename(&self.draft, &self.path).map_err(|error| cannot_write(&self.path, &error))?;
        Ok(std::mem::take(&mut self.path))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| cannot_write(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| cannot_write(&self.path, &error))
    }
}

/// On a full disk, half a draft only takes room.
impl Drop for Draft {
    fn drop(&mut self) {
        if !self.path.as_os_str().is_empty() {
            _ = fs::remove_file(&self.draft);
        }
    }
}

/// Makes its new names last. Some systems cannot flush a folder, and do not need to.
pub(crate) fn flush_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}

pub(crate) fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| about(path, "cannot read it", &error)),
    }
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    about(path, "cannot write it", error)
}
