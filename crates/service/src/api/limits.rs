//! What one client may take.

use serde::Serialize;
use utoipa::ToSchema;

/// All bodies together may be this many times the largest.
const UPLOADS: u64 = 16;

/// The most that this server takes.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub(crate) struct Limits {
    /// Bytes in a request's body.
    pub(crate) body: u64,
    /// Puzzles that wait, and so also puzzles in a job.
    pub(crate) queue: usize,
    /// Seconds for a puzzle.
    pub(crate) time_limit: f64,
    /// Bytes for a puzzle.
    pub(crate) memory_limit: u64,
    /// Threads for a puzzle.
    pub(crate) threads: usize,
}

impl Limits {
    pub(super) fn upload_kib(&self) -> usize {
        (self.body.div_ceil(1024) * UPLOADS).clamp(1 << 16, 1 << 28) as usize
    }
}
