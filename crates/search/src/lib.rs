//! Searches that know no game, and the budgets they run on.

mod budget;

pub use budget::{Budget, Limit, Reservation};
