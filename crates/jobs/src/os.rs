//! All that differs between operating systems: signals, consoles, the child's priority and memory, and files.

#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod system;

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Which signals ask the program to wind up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signals {
    CtrlC,
    /// On Windows, a console that closes counts as SIGTERM.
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
    system::stop_on(signals, second, stop)
}

/// Whether the program has a console window that closes when it ends, as after a double click on Windows.
pub fn has_a_window_of_its_own() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && system::is_alone_in_its_console()
}

/// Ctrl-C is for the parent alone, which passes it on as a stop.
pub(crate) fn shield_from_ctrl_c(child: &mut Command) {
    system::set_apart(child);
}

/// A service manager signals all of a service's processes at once. A child that died of that would seem to
/// have crashed, so it waits for its parent's word, or for its pipe to close.
pub(crate) fn leave_signals_to_the_parent() {
    _ = stop_on(Signals::CtrlCOrTerm, SecondSignal::IsIgnored, &Arc::default());
}

/// The parent should get the processor first, and be the last that the system ends for lack of memory.
pub(crate) fn give_way() {
    system::give_way();
}

/// Lets this process allocate no more than so many bytes, where the system can see to that.
pub(crate) fn cap_memory(bytes: u64) {
    system::cap_memory(bytes);
}

/// Whether a file may have refused to be replaced because another program has it open.
pub(crate) fn may_be_held_open(error: &io::Error) -> bool {
    system::may_be_held_open(error)
}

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
