//! Counts this server's requests.

use axum::http::StatusCode;
use prometheus::{HistogramVec, IntCounterVec, histogram_opts, opts};

#[derive(Clone)]
pub(super) struct Counters {
    pub(super) requests: IntCounterVec,
    pub(super) seconds: HistogramVec,
}

impl Counters {
    pub(super) fn new() -> Self {
        let requests = opts!("tarstuff_http_requests_total", "Requests answered.");
        let buckets = vec![0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0];
        let seconds =
            histogram_opts!("tarstuff_http_request_seconds", "Time until the answer began.", buckets);
        Self {
            requests: IntCounterVec::new(requests, &["route", "status"]).expect("the names are valid"),
            seconds: HistogramVec::new(seconds, &["route"]).expect("the names are valid"),
        }
    }

    /// `route` is a pattern and never a path, so that clients cannot make up labels.
    pub(super) fn count(&self, route: &str, status: StatusCode, seconds: f64) {
        self.requests.with_label_values(&[route, status.as_str()]).inc();
        self.seconds.with_label_values(&[route]).observe(seconds);
    }
}
