//! Linux, macOS and their kin.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{SecondSignal, Signals};

pub(super) fn stop_on(signals: Signals, second: SecondSignal, stop: &Arc<AtomicBool>) -> io::Result<()> {
    let numbers: &[_] = match signals {
        Signals::CtrlC => &[SIGINT],
        Signals::CtrlCOrTerm => &[SIGINT, SIGTERM],
    };
    for &number in numbers {
        // This must come first, so that it sees the flag as it was before the signal.
        if second == SecondSignal::EndsTheProgram {
            signal_hook::flag::register_conditional_default(number, Arc::clone(stop))?;
        }
        signal_hook::flag::register(number, Arc::clone(stop))?;
    }
    Ok(())
}

/// A file manager gives a program no terminal at all.
pub(super) fn is_alone_in_its_console() -> bool {
    false
}

pub(super) fn set_apart(child: &mut Command) {
    child.process_group(0);
}

pub(super) fn give_way() {
    _ = rustix::process::nice(10);
    if cfg!(target_os = "linux") {
        _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    }
}

pub(super) fn cap_memory(bytes: u64) {
    let maximum = getrlimit(Resource::Data).maximum;
    let current = bytes.min(maximum.unwrap_or(bytes));
    _ = setrlimit(Resource::Data, Rlimit { current: Some(current), maximum });
}

/// An open file can be replaced like any other.
pub(super) fn may_be_held_open(_: &io::Error) -> bool {
    false
}
