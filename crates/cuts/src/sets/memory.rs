//! How the stages pay for memory.
//!
//! Whatever grows with the room reserves its bytes before it is built, and lemmas are paid for as they are
//! written. A refusal shows in the budget, so all work on it winds down.

use std::time::Duration;

use tarstuff_search::{Budget, Limit, Reservation};

const WIND_UP_NANOS_PER_BYTE: u64 = 4;

/// Holds these bytes, and an eighth more for what grows a little at a time, such as learnt clauses.
pub(crate) fn hold(memory: &mut Reservation, bytes: u64) -> Result<(), Limit> {
    memory.resize(bytes + bytes / 8)
}

/// Keeps back the time that it takes to write out so many bytes and to free them.
pub(crate) fn keep_time_for(bytes: u64, budget: &Budget) {
    budget.keep_back(Duration::from_nanos(WIND_UP_NANOS_PER_BYTE * bytes));
}
