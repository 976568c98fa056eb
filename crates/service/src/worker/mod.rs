//! Workers: each takes one puzzle at a time from the queue, and solves it in a child process.

mod attempt;
mod crew;
mod sweeper;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::FutureExt;
use tarstuff_jobs::Process;
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use self::attempt::{RETRY, Shift};
pub use self::crew::Crew;
use self::crew::Terms;
pub(crate) use self::sweeper::Sweeper;
use crate::Error;
use crate::life::{self, Closing};
use crate::store::{Again, Deliveries, Store};

/// How long a program that is told to stop waits for its puzzles to be handed back.
const FAREWELL: Duration = Duration::from_secs(10);

/// Works on a database's jobs until Ctrl-C or SIGTERM.
pub fn work(database: &str, crew: &Crew) -> Result<(), Error> {
    life::run(async {
        let store = Store::open(database).await?;
        let terms = crew.terms(1);
        let closing = Closing::on_signal()?;
        info!(database = store.name, workers = terms.workers, "working");
        employ(&store, terms, &closing).join_all().await;
        _ = timeout(RETRY, store.close()).await;
        Ok(())
    })
}

pub(crate) fn employ(store: &Store, terms: Terms, closing: &Closing) -> JoinSet<()> {
    (0..terms.workers).map(|_| keep_working(store.clone(), terms, closing.clone())).collect()
}

/// An apalis worker ends at its first database error, so a new shift begins after each.
async fn keep_working(store: Store, terms: Terms, closing: Closing) {
    let runner = Arc::new(Mutex::new(Process::new()));
    while !closing.has_begun() {
        let shift = Arc::new(Shift::new(&store, terms, runner.clone()));
        let mut deliveries = Deliveries::new(&shift.store, terms.takeover, {
            let shift = shift.clone();
            // In a task of its own, an attempt outlives the apalis worker, and can hand its puzzle back.
            move |ticket| {
                tokio::spawn(shift.clone().attempt(ticket)).map(|it| it.unwrap_or(Err(Again))).boxed()
            }
        });
        let silence = deliveries.silence();
        let failure = tokio::select! {
            ended = deliveries.run() => ended.err().map(|error| error.to_string()),
            () = silence => Some("a heartbeat got no answer".to_owned()),
            () = closing.clone().begins() => None,
        };
        shift.is_over.store(true, Ordering::Relaxed);
        if let Some(error) = failure {
            warn!(%error, "the queue cannot be reached");
        } else if deliveries.stop() {
            _ = timeout(FAREWELL, deliveries.run()).await;
            continue;
        }
        drop(deliveries);
        tokio::select! {
            _ = runner.lock() => sleep(RETRY).await,
            () = closing.clone().begins().then(|()| sleep(FAREWELL)) => {}
        }
    }
}
