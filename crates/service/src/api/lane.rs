//! Threads for heavy work.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::problem::Problem;

const LONGEST_LINE: usize = 1000;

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
