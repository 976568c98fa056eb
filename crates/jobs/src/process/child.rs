//! The child's side: orders come on standard input, and replies go to standard output.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::{panic, process, thread};

use tarstuff_solver::Options;

use super::{Reply, Request, receive, send};
use crate::{Done, Event, Order, Settings};

/// Serves the parent until it has gone.
pub fn take_orders() -> io::Result<()> {
    panic::set_hook(Box::new(|panic| {
        _ = reply(&Reply::Panic(panic.to_string().replace('\n', " ")));
        process::exit(101);
    }));
    give_way();
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        let (mut requests, mut stop) = (io::stdin().lock(), Arc::<AtomicBool>::default());
        loop {
            match receive(&mut requests) {
                Some(Request::Order { json, checkpoint, tells_progress }) => {
                    stop = Arc::default();
                    _ = sender.send((json, checkpoint, tells_progress, Arc::clone(&stop)));
                }
                Some(Request::Stop) => stop.store(true, Ordering::Relaxed),
                None => process::exit(0),
            }
        }
    });
    let defaults = Options::default();
    for (json, checkpoint, tells_progress, stop) in orders {
        let order = Order { checkpoint, ..serde_json::from_str(&json)? };
        cap_memory(&order.settings);
        let tell = |event| {
            if tells_progress || !matches!(event, Event::Progress { .. }) {
                _ = reply(&Reply::Event(event));
            }
        };
        let Done { line, certificate, checkpoint } = order.carry_out(&defaults, stop, &tell);
        reply(&Reply::Done { line: serde_json::to_string(&line)?, certificate, checkpoint })?;
    }
    Ok(())
}

fn reply(reply: &Reply) -> io::Result<()> {
    send(&mut io::stdout().lock(), reply)
}

/// The parent should get the processor first, and be the last that the system ends for lack of memory.
fn give_way() {
    #[cfg(unix)]
    let _ = rustix::process::nice(10);
    #[cfg(target_os = "linux")]
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
}

/// The solver keeps to its limit by itself. This stops it if it ever fails to, by far.
#[cfg(unix)]
fn cap_memory(settings: &Settings) {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    // Stacks and spare capacity count too, though they are never touched.
    let cap =
        settings.memory_limit.saturating_mul(3).saturating_add((512 + 16 * settings.threads as u64) << 20);
    let maximum = getrlimit(Resource::Data).maximum;
    _ = setrlimit(Resource::Data, Rlimit { current: Some(cap.min(maximum.unwrap_or(cap))), maximum });
}

#[cfg(not(unix))]
fn cap_memory(_: &Settings) {}
