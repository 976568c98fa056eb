//! What one client may take: the stated limits, memory for bodies, and threads for heavy work.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{FromRequest, Request, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, EXPECT};
use futures_util::StreamExt;
use serde::Serialize;
use tarstuff_hold::looks_like_hold;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use utoipa::ToSchema;

use super::{App, Problem};

const UPLOAD_TIME: Duration = Duration::from_secs(120);
/// All bodies together may be this many times the largest.
const UPLOADS: u64 = 16;
const LONGEST_LINE: usize = 1000;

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

/// States the limits
#[utoipa::path(get, path = "/api/v1/limits", tag = "server", operation_id = "limits", responses((status = OK, description = "The limits", body = Limits)))]
pub(super) async fn get(State(app): State<App>) -> Json<Limits> {
    Json(app.limits)
}

/// A request's whole body, whatever its content type says.
pub(crate) struct Upload {
    bytes: Vec<u8>,
    shares: Vec<OwnedSemaphorePermit>,
}

impl std::ops::Deref for Upload {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl FromRequest<App> for Upload {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let late = |_| Problem::new(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive");
        tokio::time::timeout(UPLOAD_TIME, Self::receive(request, app)).await.map_err(late)?
    }
}

impl Upload {
    async fn receive(request: Request, app: &App) -> Result<Self, Problem> {
        let (limit, headers) = (app.limits.body, request.headers());
        let too_large = || Problem::too_large(format!("the body is larger than the limit of {limit} bytes"));
        let stated =
            headers.get(CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok()).unwrap_or(0_u64);
        let most_to_drain = limit.saturating_mul(4).max(1 << 28);
        if stated > most_to_drain || stated > limit && headers.contains_key(EXPECT) {
            return Err(too_large());
        }
        let (mut upload, mut size) = (Ok(Self { bytes: Vec::new(), shares: Vec::new() }), 0);
        let mut chunks = request.into_body().into_data_stream();
        // A refused body is still read, within reason: many clients hear no answer before they have sent it all.
        while let Some(chunk) = chunks.next().await.filter(|_| size <= most_to_drain) {
            let chunk = chunk.map_err(|error| Problem::bad(format!("the body broke off: {error}")))?;
            size += chunk.len() as u64;
            upload = if size > limit { Err(too_large()) } else { upload.and_then(|it| it.with(&chunk, app)) };
        }
        upload
    }

    fn with(mut self, chunk: &[u8], app: &App) -> Result<Self, Problem> {
        let kib = (self.bytes.len() + chunk.len()) / 1024 - self.bytes.len() / 1024;
        if kib > 0 {
            let share = app.uploads.clone().try_acquire_many_owned(kib as u32);
            self.shares.push(share.map_err(|_| Problem::busy("too many large bodies are arriving"))?);
        }
        self.bytes.extend_from_slice(chunk);
        Ok(self)
    }
}

/// Runs work off the async threads, a few pieces at a time.
#[derive(Clone)]
pub(crate) struct Lane {
    threads: Arc<Semaphore>,
    line: Arc<Semaphore>,
}

impl Lane {
    pub(super) fn new(threads: usize) -> Self {
        Self { threads: Arc::new(Semaphore::new(threads)), line: Arc::new(Semaphore::new(LONGEST_LINE)) }
    }

    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let _place = self.line.try_acquire().map_err(|_| Problem::busy("too many requests are waiting"))?;
        let _thread = self.threads.acquire().await.map_err(Problem::internal)?;
        tokio::task::spawn_blocking(work).await.map_err(Problem::internal)?
    }
}

impl App {
    /// The largest room is still quick, and a collection is slow. So is any hold, since a small one may
    /// unpack to a large one.
    pub(crate) fn lane_for(&self, upload: &Upload) -> &Lane {
        let has_hold = || looks_like_hold(upload) || upload.windows(6).any(|it| it == br#""hold""#);
        if upload.len() < 1 << 16 && !has_hold() { &self.quick } else { &self.slow }
    }
}
