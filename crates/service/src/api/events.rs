//! A job's progress as server-sent events. They come from the database, so any server can tell of any worker.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::{Path, State};
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::json;
use tokio::sync::OwnedSemaphorePermit;

use super::app::MOST_STREAMS;
use super::jobs::{checked, no_such_job};
use super::{App, Problem};
use crate::store::Job;

const POLL: Duration = Duration::from_millis(100);

/// Follows a job as server-sent events
///
/// `state` carries the job's summary, at once and whenever it changes. `progress` carries a running puzzle's
/// `index`, `value` and `bound`, whenever they change. `end` carries the whole job, and closes the stream.
#[utoipa::path(get, path = "/api/v1/jobs/{id}/events", tag = "jobs", params(("id" = String, Path)), responses((status = OK, description = "The events", body = String, content_type = "text/event-stream")))]
pub(super) async fn follow(
    State(app): State<App>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Problem> {
    let place = app.streams.clone().try_acquire_owned();
    let _place = place.map_err(|_| Problem::busy(format!("at most {MOST_STREAMS} streams may be open")))?;
    app.store.outline(checked(&id)?).await?.ok_or_else(no_such_job)?;
    let closing = app.closing.clone().begins();
    let watch = Watch { app, id, told: None, is_over: false, _place };
    let events = stream::unfold(watch, |mut watch| async {
        // As with requests, a task of its own keeps a client that leaves from cutting a transaction short.
        tokio::spawn(async { Some((stream::iter(watch.next().await?), watch)) }).await.ok()?
    });
    let events = Sse::new(events.flatten().map(Ok::<_, Infallible>).take_until(closing));
    // Without this header, nginx holds events back until its buffer is full.
    Ok(([("x-accel-buffering", "no")], events.keep_alive(KeepAlive::default())))
}

struct Watch {
    app: App,
    id: String,
    told: Option<Job>,
    is_over: bool,
    _place: OwnedSemaphorePermit,
}

impl Watch {
    /// What has happened since the last call. While the database is away, that is nothing.
    async fn next(&mut self) -> Option<Vec<Event>> {
        if self.is_over {
            return None;
        }
        if self.told.is_some() {
            tokio::time::sleep(POLL).await;
        }
        match self.look().await {
            Ok(events) => events,
            Err(_) => {
                tokio::time::sleep(POLL).await;
                Some(Vec::new())
            }
        }
    }

    async fn look(&mut self) -> sqlx::Result<Option<Vec<Event>>> {
        let Some(job) = self.app.store.outline(&self.id).await? else { return Ok(None) };
        let told = self.told.as_ref();
        let mut events = Vec::new();
        if told.is_none_or(|told| told.summary != job.summary) {
            events.push(event("state", &job.summary));
        }
        let news =
            job.running.iter().filter(|running| told.is_none_or(|told| !told.running.contains(running)));
        events.extend(news.map(|running| event("progress", running)));
        if job.summary.state.is_final() {
            events.extend(self.app.store.job(&self.id).await?.map(|job| event("end", &job)));
            self.is_over = true;
        }
        self.told = Some(job);
        Ok(Some(events))
    }
}

fn event(name: &str, data: &impl Serialize) -> Event {
    Event::default().event(name).data(json!(data).to_string())
}
