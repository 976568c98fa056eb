//! `--certificates`: proofs as files that `check` reads.

use std::io;
use std::path::Path;

use tarstuff_jobs::folder::{CERTIFICATE, Folder};
use tarstuff_proof::Certificate;

use crate::report::{Exit, Report};

pub(super) struct Certificates(Option<Folder>);

impl Certificates {
    pub(super) fn new(folder: Option<&Path>) -> io::Result<Self> {
        folder.map(Folder::create).transpose().map(Self)
    }

    /// Returns the file's path. One that cannot be written is an error, but its answer is still worth printing.
    pub(super) fn write(&mut self, certificate: &Certificate, report: &mut Report) -> Option<String> {
        let folder = self.0.as_mut()?;
        match folder.write(&certificate.puzzle, CERTIFICATE, |file| certificate.write(file)) {
            Ok(path) => Some(path.display().to_string()),
            Err(error) => {
                report.error(Exit::BadInput, error);
                None
            }
        }
    }
}
