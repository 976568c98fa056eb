//! The time and memory that one piece of work may use.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

/// Why work stopped early.
// `tarstuff-solver` exports it, so it must stay as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    /// The time ran out.
    Time,
    /// A reservation was refused.
    Memory,
    /// Someone asked to stop.
    Interrupt,
}

/// A clock, a pool of bytes and a stop flag. Clones share all three.
///
/// ```
/// use std::time::Duration;
/// use tarstuff_search::{Budget, Limit};
///
/// let budget = Budget::new(Duration::MAX, 1000, Default::default());
/// let table = budget.reserve(800)?;
/// assert_eq!(budget.exceeded(), None);
/// assert_eq!(budget.reserve(800).err(), Some(Limit::Memory));
/// assert_eq!(budget.exceeded(), Some(Limit::Memory));
/// # Ok::<(), Limit>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    started: Instant,
    time: Duration,
    kept_micros: AtomicU64,
    memory_bytes: u64,
    used_bytes: AtomicU64,
    peak_bytes: AtomicU64,
    refused: AtomicBool,
    is_finished: AtomicBool,
    interrupt: Arc<AtomicBool>,
}

/// Bytes taken from a [`Budget`], and given back on drop.
#[derive(Debug)]
#[must_use = "dropping a reservation gives its bytes back"]
pub struct Reservation {
    budget: Budget,
    bytes: u64,
}

impl Budget {
    /// Starts the clock. Setting `interrupt` asks all work on this budget to stop.
    pub fn new(time: Duration, memory_bytes: u64, interrupt: Arc<AtomicBool>) -> Self {
        Self(Arc::new(Shared {
            started: Instant::now(),
            time,
            kept_micros: AtomicU64::new(0),
            memory_bytes,
            used_bytes: AtomicU64::new(0),
            peak_bytes: AtomicU64::new(0),
            refused: AtomicBool::new(false),
            is_finished: AtomicBool::new(false),
            interrupt,
        }))
    }

    /// A budget that never runs out.
    pub fn unlimited() -> Self {
        Self::new(Duration::MAX, u64::MAX, Arc::default())
    }

    /// A budget of its own for one stage of the work, whose running out leaves this one usable. Only
    /// the stop flag is shared.
    pub fn part(&self, time: Duration, memory_bytes: u64) -> Self {
        Self::new(time.min(self.remaining()), memory_bytes.min(self.spare_bytes()), self.0.interrupt.clone())
    }

    /// The limit that has been hit, if any. Costs one look at the clock.
    pub fn exceeded(&self) -> Option<Limit> {
        if self.0.interrupt.load(Relaxed) {
            Some(Limit::Interrupt)
        } else if self.0.refused.load(Relaxed) {
            Some(Limit::Memory)
        } else {
            self.remaining().is_zero().then_some(Limit::Time)
        }
    }

    /// [`exceeded`](Self::exceeded), for work that stops with `?`.
    pub fn check(&self) -> Result<(), Limit> {
        self.exceeded().map_or(Ok(()), Err)
    }

    /// The time that is left.
    pub fn remaining(&self) -> Duration {
        if self.0.is_finished.load(Relaxed) {
            return Duration::ZERO;
        }
        let kept = Duration::from_micros(self.0.kept_micros.load(Relaxed));
        self.0.time.saturating_sub(self.0.started.elapsed() + kept)
    }

    /// Lets the time run out now, as when the work has found all that was wanted.
    pub fn finish_early(&self) {
        self.0.is_finished.store(true, Relaxed);
    }

    /// Lets the time run out at least this much early, for work that takes a while to wind up.
    pub fn keep_back(&self, time: Duration) {
        self.0.kept_micros.fetch_max(time.as_micros().try_into().unwrap_or(u64::MAX), Relaxed);
    }

    /// Takes bytes from the pool; call it before allocating them. After a refusal the budget is
    /// exceeded for good, so that everything that shares it winds down.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation, Limit> {
        let mut reservation = Reservation::empty(self);
        reservation.resize(bytes).map(|()| reservation)
    }

    /// The bytes that can still be reserved.
    pub fn spare_bytes(&self) -> u64 {
        self.0.memory_bytes - self.0.used_bytes.load(Relaxed)
    }

    /// The most bytes that were reserved at one time.
    pub fn peak_bytes(&self) -> u64 {
        self.0.peak_bytes.load(Relaxed)
    }
}

impl Shared {
    fn take(&self, bytes: u64) -> Result<(), Limit> {
        let add = |used: u64| used.checked_add(bytes).filter(|&total| total <= self.memory_bytes);
        let Ok(used) = self.used_bytes.fetch_update(Relaxed, Relaxed, add) else {
            self.refused.store(true, Relaxed);
            return Err(Limit::Memory);
        };
        self.peak_bytes.fetch_max(used + bytes, Relaxed);
        Ok(())
    }
}

impl Reservation {
    /// No bytes yet.
    pub fn empty(budget: &Budget) -> Self {
        Self { budget: budget.clone(), bytes: 0 }
    }

    /// How many bytes it holds.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Grows or shrinks to `bytes` in all. If that is refused, it keeps its size.
    pub fn resize(&mut self, bytes: u64) -> Result<(), Limit> {
        if bytes > self.bytes {
            self.budget.0.take(bytes - self.bytes)?;
            self.bytes = bytes;
        }
        self.shrink_to(bytes);
        Ok(())
    }

    pub(crate) fn shrink_to(&mut self, bytes: u64) {
        if bytes < self.bytes {
            self.budget.0.used_bytes.fetch_sub(self.bytes - bytes, Relaxed);
            self.bytes = bytes;
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_share_one_pool_and_remember_its_peak() {
        let budget = Budget::new(Duration::MAX, 100, Arc::default());
        let mut first = budget.reserve(60).unwrap();
        drop(budget.clone().reserve(30).unwrap());
        first.resize(10).unwrap();
        let _second = budget.reserve(70).unwrap();
        assert_eq!((budget.peak_bytes(), budget.exceeded()), (90, None));

        assert_eq!(first.resize(u64::MAX), Err(Limit::Memory));
        assert_eq!(first.bytes(), 10);
        assert_eq!(budget.clone().exceeded(), Some(Limit::Memory));
    }

    #[test]
    fn a_part_is_no_larger_than_the_rest_and_runs_out_alone() {
        let interrupt = Arc::new(AtomicBool::new(false));
        let budget = Budget::new(Duration::MAX, 100, interrupt.clone());
        let _held = budget.reserve(30).unwrap();
        let part = budget.part(Duration::MAX, 100);
        assert_eq!((part.reserve(71).err(), budget.exceeded()), (Some(Limit::Memory), None));
        interrupt.store(true, Relaxed);
        assert_eq!(part.exceeded(), Some(Limit::Interrupt));
    }

    #[test]
    fn time_that_is_kept_back_stays_so() {
        let budget = Budget::new(Duration::from_secs(3600), 0, Arc::default());
        budget.keep_back(Duration::from_secs(3600));
        budget.keep_back(Duration::ZERO);
        assert_eq!(budget.exceeded(), Some(Limit::Time));
    }

    #[test]
    fn the_clock_and_the_flag_stop_work() {
        let interrupt = Arc::new(AtomicBool::new(false));
        let budget = Budget::new(Duration::ZERO, 0, interrupt.clone());
        assert_eq!(budget.exceeded(), Some(Limit::Time));
        interrupt.store(true, Relaxed);
        assert_eq!(budget.exceeded(), Some(Limit::Interrupt));
    }
}
