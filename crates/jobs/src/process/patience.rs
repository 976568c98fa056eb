//! How long a parent waits before it takes its child to hang.
//!
//! Only the time for which the parent was awake counts. After Ctrl-Z and `fg`, the child's result may have been
//! waiting in the pipe for hours.

use std::time::{Duration, Instant};

/// Beyond twice its time, which leaves as much again for checking, a child is taken to hang.
const GRACE: Duration = Duration::from_secs(60);
/// A parent that is awake looks at the clock far more often than this.
const LONGEST_GAP: Duration = Duration::from_secs(1);

pub(super) struct Patience {
    left: Duration,
    last_look: Instant,
}

impl Patience {
    pub(super) fn new(time_limit: Duration, now: Instant) -> Self {
        Self { left: time_limit.saturating_mul(2).saturating_add(GRACE), last_look: now }
    }

    /// Takes off the time since the last call, and says whether any is left.
    pub(super) fn lasts(&mut self, now: Instant) -> bool {
        let awake = now.duration_since(self.last_look).min(LONGEST_GAP);
        self.last_look = now;
        self.left = self.left.saturating_sub(awake);
        !self.left.is_zero()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_has_twice_its_time_and_a_minute() {
        let began = Instant::now();
        let mut patience = Patience::new(Duration::from_secs(5), began);
        let end = (1..100).find(|&seconds| !patience.lasts(began + Duration::from_secs(seconds)));
        assert_eq!(end, Some(70));
    }

    #[test]
    fn an_hour_for_which_the_parent_was_stopped_counts_as_a_second() {
        let began = Instant::now();
        let mut patience = Patience::new(Duration::from_secs(5), began);
        assert!(patience.lasts(began + Duration::from_secs(3600)));
        assert_eq!(patience.left, Duration::from_secs(69));
    }
}
