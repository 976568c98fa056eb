//! Metrics for Prometheus. Those of requests are this server's; the others are the whole database's.

use std::time::Duration;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use prometheus::core::Collector;
use prometheus::{IntGauge, IntGaugeVec, Registry, TEXT_FORMAT, TextEncoder, opts};
use tokio::time::timeout;

use super::{App, Problem};
use crate::store::JobState;

// Together they stay below the ten seconds after which Prometheus gives up.
const TIME_TO_ANSWER: Duration = Duration::from_secs(2);
const TIME_TO_COUNT: Duration = Duration::from_secs(5);

/// Gives metrics in Prometheus's text format
#[utoipa::path(get, path = "/metrics", tag = "server", operation_id = "metrics", responses((status = OK, description = "The metrics", body = String, content_type = "text/plain")))]
pub(super) async fn get(State(app): State<App>) -> Result<impl IntoResponse, Problem> {
    Ok(([(CONTENT_TYPE, TEXT_FORMAT)], gather(&app).await.map_err(Problem::internal)?))
}

async fn gather(app: &App) -> prometheus::Result<String> {
    let workers = timeout(TIME_TO_ANSWER, app.store.workers()).await.ok().and_then(Result::ok);
    let is_up = workers.is_some() && !app.store.is_unwritable();
    let mut all: Vec<Box<dyn Collector>> = vec![
        Box::new(app.counters.requests.clone()),
        Box::new(app.counters.seconds.clone()),
        gauge("tarstuff_database_up", "Whether the job database answers and takes jobs.", is_up.into())?,
        gauge("tarstuff_queue_limit", "The most puzzles that may wait.", app.limits.queue as i64)?,
    ];
    if let Some(workers) = workers {
        all.push(gauge("tarstuff_workers", "Workers that were heard from lately.", workers)?);
        if let Ok(Ok([jobs, puzzles])) = timeout(TIME_TO_COUNT, app.store.census()).await {
            all.push(by_state("tarstuff_jobs", "Jobs in the database.", &jobs)?);
            all.push(by_state("tarstuff_puzzles", "Puzzles in the database.", &puzzles)?);
        }
    }
    let registry = Registry::new();
    for collector in all {
        registry.register(collector)?;
    }
    TextEncoder::new().encode_to_string(&registry.gather())
}

fn gauge(name: &str, help: &str, value: i64) -> prometheus::Result<Box<dyn Collector>> {
    let gauge = IntGauge::new(name, help)?;
    gauge.set(value);
    Ok(Box::new(gauge))
}

fn by_state(name: &str, help: &str, counts: &[(String, i64)]) -> prometheus::Result<Box<dyn Collector>> {
    let gauges = IntGaugeVec::new(opts!(name, help), &["state"])?;
    for state in JobState::ALL {
        gauges.with_label_values(&[state.name()]).set(0);
    }
    for (state, count) in counts {
        gauges.with_label_values(&[state]).set(*count);
    }
    Ok(Box::new(gauges))
}
