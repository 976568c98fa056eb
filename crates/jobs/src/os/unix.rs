//! Linux, macOS and their kin.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Only Windows needs help to send SIGTERM.
pub(super) fn hear_the_console_close() -> io::Result<()> {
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
