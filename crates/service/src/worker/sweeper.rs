//! Ends the puzzles of a cancelled job that had begun, and that no worker has.
//!
//! Their best so far is in a checkpoint, which only a solver can turn into a result. Any worker would do that
//! when their tickets come up, but all may be busy or gone, so the server does it at once.

use std::sync::Arc;

use tokio::time::sleep;
use tracing::warn;

use super::attempt::{RETRY, Shift};
use super::crew::Terms;
use crate::store::Store;

#[derive(Clone)]
pub(crate) struct Sweeper(Arc<Shift>);

impl Sweeper {
    pub(crate) fn new(store: &Store, terms: Terms) -> Self {
        Self(Arc::new(Shift::new(store, terms, Arc::default())))
    }

    /// Returns when the job has ended. If the server ends first, the tickets are still in the queue.
    pub(crate) async fn wind_up(self, job: String) {
        let Self(shift) = self;
        loop {
            match shift.store.unfinished(&job, shift.terms.takeover).await {
                Ok(tickets) if tickets.is_empty() => return,
                Ok(tickets) => {
                    for (ticket, is_held) in tickets {
                        if !is_held {
                            _ = shift.clone().attempt(ticket).await;
                        }
                    }
                }
                Err(error) => warn!(job, %error, "a cancelled job cannot be ended yet"),
            }
            sleep(RETRY).await;
        }
    }
}
