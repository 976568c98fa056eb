//! What the routes share.

use std::sync::Arc;

use tarstuff_solver::Options;
use tokio::sync::Semaphore;

use super::counters::Counters;
use super::lane::Lane;
use super::limits::Limits;
use crate::life::Closing;
use crate::store::Store;
use crate::worker::Sweeper;

pub(super) const MOST_STREAMS: usize = 256;

/// What every route can reach.
#[derive(Clone)]
pub(crate) struct App {
    pub(super) store: Store,
    pub(super) sweeper: Sweeper,
    pub(super) limits: Limits,
    pub(super) counters: Counters,
    pub(super) closing: Closing,
    /// For work that takes a moment, such as reading a room. It never waits behind the other lane.
    pub(crate) quick: Lane,
    /// For work that may take seconds, such as reading a hold or checking a certificate.
    pub(crate) slow: Lane,
    /// A permit for each KiB of the bodies that are in memory.
    pub(super) uploads: Arc<Semaphore>,
    pub(super) streams: Arc<Semaphore>,
}

impl App {
    pub(crate) fn new(store: Store, sweeper: Sweeper, limits: Limits, closing: Closing) -> Self {
        let cores = Options::default().threads;
        Self {
            store,
            sweeper,
            limits,
            counters: Counters::new(),
            closing,
            quick: Lane::new(cores.max(2)),
            slow: Lane::new(cores),
            uploads: Arc::new(Semaphore::new(limits.upload_kib())),
            streams: Arc::new(Semaphore::new(MOST_STREAMS)),
        }
    }
}
