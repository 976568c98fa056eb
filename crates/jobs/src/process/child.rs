//! The child's side: orders come on standard input, and replies go to standard output.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::{panic, process, thread};

use tarstuff_solver::Options;

use super::protocol::{Reply, Request, receive, send};
use crate::order::{Done, Event, Order};
use crate::os;
use crate::settings::Settings;

/// An order as it arrived, with the flag that stops it.
struct Received {
    json: String,
    checkpoint: Option<Vec<u8>>,
    tells_progress: bool,
    stop: Arc<AtomicBool>,
}

/// Serves the parent until it has gone.
pub fn take_orders() -> io::Result<()> {
    os::leave_signals_to_the_parent();
    panic::set_hook(Box::new(|panic| {
        _ = reply(&Reply::Panic(panic.to_string().replace('\n', " ")));
        process::exit(101);
    }));
    os::give_way();
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || listen(&sender));
    let defaults = Options::default();
    for Received { json, checkpoint, tells_progress, stop } in orders {
        let order = Order { checkpoint, ..serde_json::from_str(&json)? };
        os::cap_memory(memory_cap(&order.settings));
        let mut options = defaults.clone();
        options.interrupt = stop;
        let tell = |event| {
            if tells_progress || !matches!(event, Event::Progress { .. }) {
                _ = reply(&Reply::Event(event));
            }
        };
        let Done { line, certificate, checkpoint } = order.carry_out(options, &tell);
        reply(&Reply::Done { line: line.to_json(), certificate, checkpoint })?;
    }
    Ok(())
}

/// Ends the process when the parent has gone, even in the middle of an order.
fn listen(orders: &Sender<Received>) {
    let mut requests = io::stdin().lock();
    let mut stop = Arc::<AtomicBool>::default();
    while let Some(request) = receive(&mut requests) {
        match request {
            Request::Order { json, checkpoint, tells_progress } => {
                stop = Arc::default();
                _ = orders.send(Received { json, checkpoint, tells_progress, stop: Arc::clone(&stop) });
            }
            Request::Stop => stop.store(true, Ordering::Relaxed),
        }
    }
    process::exit(0);
}

fn reply(reply: &Reply) -> io::Result<()> {
    send(&mut io::stdout().lock(), reply)
}

/// The solver keeps to its limit by itself. The cap stops it if it ever fails to, by far.
fn memory_cap(settings: &Settings) -> u64 {
    // Stacks and spare capacity count too, though they are never touched.
    let untouched_mib = 512 + 16 * settings.threads as u64;
    settings.memory_limit.saturating_mul(3).saturating_add(untouched_mib << 20)
}
