//! What a server and a worker both need: a runtime, a log, and word that it is time to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tarstuff_jobs::os::{self, SecondSignal, Signals};
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tracing::info;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::Error;

const LOOK_FOR_A_SIGNAL_EVERY: Duration = Duration::from_millis(50);

/// Writes one JSON object a line. The libraries' logs stay out, since they may quote a database's URL.
pub fn log_to_stderr(level: LevelFilter) {
    let json = tracing_subscriber::fmt::layer().json().flatten_event(true).with_target(false);
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    let log = json.with_writer(io::stderr).log_internal_errors(false).with_filter(ours);
    _ = tracing_subscriber::registry().with(log).try_init();
}

pub(crate) fn run(main: impl Future<Output = Result<(), Error>>) -> Result<(), Error> {
    let runtime = Runtime::new()?;
    let outcome = runtime.block_on(main);
    // A long check may still be on its thread, with nobody left to answer.
    runtime.shutdown_background();
    outcome
}

/// Whether Ctrl-C or SIGTERM has come.
#[derive(Clone)]
pub(crate) struct Closing(watch::Receiver<bool>);

impl Closing {
    pub(crate) fn on_signal() -> io::Result<Self> {
        let (sender, receiver) = watch::channel(false);
        let stop = Arc::new(AtomicBool::new(false));
        // Handing the puzzles back has a time limit of its own, and is worth the wait.
        os::stop_on(Signals::CtrlCOrTerm, SecondSignal::IsIgnored, &stop)?;
        tokio::spawn(async move {
            while !stop.load(Ordering::Relaxed) {
                tokio::time::sleep(LOOK_FOR_A_SIGNAL_EVERY).await;
            }
            info!("stopping");
            sender.send_replace(true);
        });
        Ok(Self(receiver))
    }

    pub(crate) fn has_begun(&self) -> bool {
        *self.0.borrow()
    }

    pub(crate) async fn begins(mut self) {
        _ = self.0.wait_for(|&closing| closing).await;
    }
}
