//! Somewhere to run orders.

use std::fmt::Display;
use std::sync::atomic::AtomicBool;

use crate::input::Input;
use crate::order::{Done, Event, Order};

/// It runs one order at a time.
pub trait Runner: Send {
    /// Blocks until the order is done. Setting `stop` asks for the best so far.
    fn run(
        &mut self,
        order: &Order,
        stop: &AtomicBool,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Done, Crash>;
}

/// Why an order came to no end.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Crash {
    /// The puzzle's source, and the cause.
    pub message: String,
}

impl Crash {
    pub fn new(input: &Input, cause: impl Display) -> Self {
        Self { message: format!("{}: {cause}", input.source) }
    }
}
