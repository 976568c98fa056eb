//! Errors of a database that does answer, and that will not pass by themselves.

use std::sync::atomic::Ordering;

use super::connection::Store;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// Its disk is full, or it may only be read.
    Unwritable,
    /// It lacks a character of the text.
    Encoding,
}

impl Refusal {
    pub(crate) fn of(error: &sqlx::Error) -> Option<Self> {
        match &*error.as_database_error()?.code()? {
            // SQLITE_READONLY, SQLITE_FULL and SQLITE_IOERR_WRITE.
            "8" | "13" | "778" => Some(Self::Unwritable),
            // PostgreSQL's read_only_sql_transaction and disk_full.
            "25006" | "53100" => Some(Self::Unwritable),
            // PostgreSQL's untranslatable_character.
            "22P05" => Some(Self::Encoding),
            _ => None,
        }
    }
}

impl Store {
    /// A small trial write may well fit on a disk that has no room for a job, so only real jobs count.
    pub(crate) fn is_unwritable(&self) -> bool {
        self.is_unwritable.load(Ordering::Relaxed)
    }

    pub(super) fn remember(&self, submitted: &sqlx::Result<bool>) {
        match submitted {
            Ok(true) => self.is_unwritable.store(false, Ordering::Relaxed),
            Err(error) if Refusal::of(error) == Some(Refusal::Unwritable) => {
                self.is_unwritable.store(true, Ordering::Relaxed);
            }
            Ok(false) | Err(_) => {}
        }
    }
}
