//! Runs orders in a child process, so that a panic or a lack of memory costs only one puzzle.
//!
//! The child is this same program. It serves one order after another, and ends when its parent does.

mod child;
mod parent;
mod patience;
mod protocol;

pub use child::take_orders;
pub use parent::Process;
pub use protocol::TAKE_ORDERS;
