//! Bodies, within the memory that all of them share.

use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, EXPECT};
use futures_util::StreamExt;
use tarstuff_hold::looks_like_hold;
use tokio::sync::OwnedSemaphorePermit;

use super::app::App;
use super::lane::Lane;
use super::problem::Problem;

const UPLOAD_TIME: Duration = Duration::from_secs(120);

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
        let limit = app.limits.body;
        let headers = request.headers();
        let too_large = || Problem::too_large(format!("the body is larger than the limit of {limit} bytes"));
        let stated =
            headers.get(CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok()).unwrap_or(0_u64);
        let most_to_drain = limit.saturating_mul(4).max(1 << 28);
        if stated > most_to_drain || stated > limit && headers.contains_key(EXPECT) {
            return Err(too_large());
        }
        let mut upload = Ok(Self { bytes: Vec::new(), shares: Vec::new() });
        let mut size = 0;
        let mut chunks = request.into_body().into_data_stream();
        // A refused body is still read, within reason: many clients hear no answer before they have sent it all.
        while size <= most_to_drain
            && let Some(chunk) = chunks.next().await
        {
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

impl App {
    /// The largest room is still quick, and a collection is slow. So is any hold, since a small one may
    /// unpack to a large one.
    pub(crate) fn lane_for(&self, upload: &Upload) -> &Lane {
        let has_hold = || looks_like_hold(upload) || upload.windows(6).any(|it| it == br#""hold""#);
        if upload.len() < 1 << 16 && !has_hold() { &self.quick } else { &self.slow }
    }
}
