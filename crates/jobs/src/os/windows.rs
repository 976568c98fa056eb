//! Windows.
//!
//! This is the crate's only `unsafe`. The safe libraries fall short: `win32job` limits only the memory that is
//! resident, `ctrlc` lets Windows end the program as soon as its console closes, and `winapi-util` does not
//! count a console's processes. No call here keeps a pointer to our memory once it has returned.

#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, FALSE, TRUE};
use windows_sys::Win32::System::Console::{
    CTRL_C_EVENT, CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT, GetConsoleProcessList,
    SetConsoleCtrlHandler,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{
    BELOW_NORMAL_PRIORITY_CLASS, CREATE_NEW_PROCESS_GROUP, DETACHED_PROCESS, GetCurrentProcess,
    SetPriorityClass,
};
use windows_sys::core::BOOL;

use super::{SecondSignal, Signals};

/// What the handler of console events needs, since Windows passes it nothing but the event.
struct Listener {
    signals: Signals,
    second: SecondSignal,
    stop: Arc<AtomicBool>,
}

static LISTENER: OnceLock<Listener> = OnceLock::new();

/// The signals of the C library would not do: they cannot wait while a console closes.
pub(super) fn stop_on(signals: Signals, second: SecondSignal, stop: &Arc<AtomicBool>) -> io::Result<()> {
    let listener = Listener { signals, second, stop: Arc::clone(stop) };
    LISTENER.set(listener).map_err(|_| io::Error::other("the program already listens for Ctrl-C"))?;
    // SAFETY: the handler has the signature that Windows calls, and lasts as long as the program.
    let is_set = unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
    if is_set == FALSE { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Runs on a thread of its own, which Windows starts. If it gives `FALSE`, Windows ends the program.
extern "system" fn on_console_event(event: u32) -> BOOL {
    let Some(Listener { signals, second, stop }) = LISTENER.get() else { return FALSE };
    match event {
        CTRL_C_EVENT => {
            let is_second = stop.swap(true, Ordering::Relaxed);
            if is_second && *second == SecondSignal::EndsTheProgram { FALSE } else { TRUE }
        }
        CTRL_CLOSE_EVENT | CTRL_LOGOFF_EVENT | CTRL_SHUTDOWN_EVENT if *signals == Signals::CtrlCOrTerm => {
            stop.store(true, Ordering::Relaxed);
            // Any answer would end the program at once. Without one, it has a few seconds to wind up.
            loop {
                thread::park();
            }
        }
        _ => FALSE,
    }
}

/// A shell shares its console with the programs that it starts. Explorer makes a new one for each.
pub(super) fn is_alone_in_its_console() -> bool {
    let mut process = 0;
    // SAFETY: there is room for one id, as the call is told. If there are more, it only counts them.
    let count = unsafe { GetConsoleProcessList(&raw mut process, 1) };
    count == 1
}

/// A new group does not hear Ctrl-C, and a process without a console is not ended when that closes.
pub(super) fn set_apart(child: &mut Command) {
    child.creation_flags(CREATE_NEW_PROCESS_GROUP | DETACHED_PROCESS);
}

pub(super) fn give_way() {
    // SAFETY: the handle of the current process is always open.
    unsafe { SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS) };
}

pub(super) fn cap_memory(bytes: u64) {
    // A process cannot leave a job, so one job serves for every limit in turn.
    static JOB: LazyLock<Option<OwnedHandle>> = LazyLock::new(join_a_new_job);
    let Some(job) = &*JOB else { return };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = usize::try_from(bytes).unwrap_or(usize::MAX);
    let size = size_of_val(&limits) as u32;
    let limits = ptr::from_ref(&limits).cast();
    // SAFETY: the handle is open, and the pointer is to a value of the named kind and the given size.
    unsafe { SetInformationJobObject(job.as_raw_handle(), JobObjectExtendedLimitInformation, limits, size) };
}

fn join_a_new_job() -> Option<OwnedHandle> {
    // SAFETY: both arguments may be null. The result is null, or an open handle that nothing else owns.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).ok()?;
    // SAFETY: the job's handle is open, and that of the current process always is.
    let has_joined = unsafe { AssignProcessToJobObject(job.as_raw_handle(), GetCurrentProcess()) };
    (has_joined != FALSE).then_some(job)
}

pub(super) fn may_be_held_open(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(i32::cast_unsigned);
    matches!(code, Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}
