//! The folder of a batch, and the names of its files.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tarstuff_jobs::draft::{self, about};
use tarstuff_jobs::folder::{CERTIFICATE, digest, stem};
use tarstuff_jobs::survey::Dossier;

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

impl Folder {
    pub(crate) fn open(path: &Path, certificates: Option<&Path>) -> io::Result<Self> {
        let certificates = certificates.map_or_else(|| path.join(CERTIFICATES), Path::to_owned);
        for folder in [path, &certificates, &path.join(CHECKPOINTS)] {
            draft::make_folder(folder)?;
        }
        let lock = lock(path)?;
        // A folder of certificates elsewhere is not under the lock, so it is left alone.
        for own in [path, &path.join(CERTIFICATES), &path.join(CHECKPOINTS)] {
            draft::sweep(own);
        }
        Ok(Self { path: path.to_owned(), certificates, _lock: lock })
    }

    pub(crate) fn certificate(&self, stem: &str) -> PathBuf {
        self.certificates.join(format!("{stem}{CERTIFICATE}"))
    }

    pub(crate) fn checkpoint(&self, stem: &str) -> PathBuf {
        self.path.join(CHECKPOINTS).join(format!("{stem}.checkpoint"))
    }

    /// A surveyed room's checkpoint is named after its place, so that it is found again after an edit.
    pub(crate) fn notebook(&self, dossier: &Dossier) -> PathBuf {
        self.path.join(CHECKPOINTS).join(format!("{}.notebook", stem(&dossier.id, digest(&dossier.id), 1)))
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    let cannot_lock = |error| about(folder, "cannot lock this folder", &error);
    let lock = File::create(folder.join(".lock")).map_err(cannot_lock)?;
    for pause in LOCK_PAUSES {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::WouldBlock) => thread::sleep(pause),
            Err(TryLockError::Error(error)) => return Err(cannot_lock(error)),
        }
    }
    Err(io::Error::other(format!("{}: another batch is using this folder", folder.display())))
}

pub(crate) fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| about(path, "cannot read it", &error)),
    }
}
