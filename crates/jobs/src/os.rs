//! All that differs between operating systems: signals, the child's priority and memory, and flushes.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};

/// Which signals ask the program to wind up.
#[derive(Clone, Copy)]
pub enum Signals {
    CtrlC,
    CtrlCOrTerm,
}

/// What a signal does while the program winds up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SecondSignal {
    EndsTheProgram,
    IsIgnored,
}

/// Makes these signals set `stop`. Call it once.
pub fn stop_on(signals: Signals, second: SecondSignal, stop: &Arc<AtomicBool>) -> io::Result<()> {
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

/// Ctrl-C is for the parent alone, which passes it on as a stop.
#[cfg(unix)]
pub(crate) fn shield_from_ctrl_c(child: &mut Command) {
    std::os::unix::process::CommandExt::process_group(child, 0);
}

#[cfg(windows)]
pub(crate) fn shield_from_ctrl_c(child: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(child, CREATE_NEW_PROCESS_GROUP);
}

/// A service manager signals all of a service's processes at once. A child that died of that would seem to
/// have crashed, so it waits for its parent's word, or for its pipe to close.
pub(crate) fn leave_signals_to_the_parent() -> io::Result<()> {
    stop_on(Signals::CtrlCOrTerm, SecondSignal::IsIgnored, &Arc::default())
}

/// The parent should get the processor first, and be the last that the system ends for lack of memory.
pub(crate) fn give_way() {
    #[cfg(unix)]
    let _ = rustix::process::nice(10);
    #[cfg(target_os = "linux")]
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
}

/// Lets this process allocate no more than so many bytes, where the system can see to that.
#[cfg(unix)]
pub(crate) fn cap_memory(bytes: u64) {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Data).maximum;
    let current = bytes.min(maximum.unwrap_or(bytes));
    _ = setrlimit(Resource::Data, Rlimit { current: Some(current), maximum });
}

#[cfg(not(unix))]
pub(crate) fn cap_memory(_: u64) {}

/// Makes its new names last. Some systems cannot flush a folder, and do not need to.
pub fn flush_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Flushes everything on the folder's file system. `None` if this system cannot.
#[cfg(target_os = "linux")]
pub(crate) fn flush_file_system(folder: &Path) -> Option<io::Result<()>> {
    Some(File::open(folder).and_then(|folder| Ok(rustix::fs::syncfs(folder)?)))
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn flush_file_system(_: &Path) -> Option<io::Result<()>> {
    None
}
