//! The parent's side: starts the child, hands it orders, and notices when it dies or hangs.

use std::io::{self, BufReader};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::patience::Patience;
use super::protocol::{Reply, Request, TAKE_ORDERS, receive, send};
use crate::order::{Done, Event, Order};
use crate::os;
use crate::runner::{Crash, Runner};

const TICK: Duration = Duration::from_millis(20);
/// After longer work than this the child is let go, since it may keep the memory that it has freed.
const LONG_WORK: Duration = Duration::from_secs(1);

/// A [`Runner`] on this machine. Its child starts with the first order.
pub struct Process {
    program: PathBuf,
    tells_progress: bool,
    child: Option<Running>,
}

struct Running {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<Reply>,
}

impl Process {
    pub fn new() -> Self {
        let program = std::env::current_exe().unwrap_or_else(|_| "tarstuff".into());
        Self { program, tells_progress: true, child: None }
    }

    /// For a parent that shows no progress, and so need not be woken for each better value.
    pub fn without_progress() -> Self {
        Self { tells_progress: false, ..Self::new() }
    }

    /// The child of the last order if it is still alive, or else a new one.
    fn take_child(&mut self) -> io::Result<Running> {
        if let Some(mut idle) = self.child.take()
            && let Ok(None) = idle.child.try_wait()
        {
            return Ok(idle);
        }
        let mut command = Command::new(&self.program);
        command.arg(TAKE_ORDERS).stdin(Stdio::piped()).stdout(Stdio::piped());
        os::shield_from_ctrl_c(&mut command);
        let mut child = command.spawn()?;
        let requests = child.stdin.take().expect("it is piped");
        let output = child.stdout.take().expect("it is piped");
        let (sender, replies) = mpsc::channel();
        let running = Running { child, requests, replies };
        thread::Builder::new().spawn(move || pass_on(output, &sender))?;
        Ok(running)
    }
}

impl Default for Process {
    fn default() -> Self {
        Self::new()
    }
}

impl Runner for Process {
    fn run(
        &mut self,
        order: &Order,
        stop: &AtomicBool,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Done, Crash> {
        let mut running = self.take_child().map_err(|error| {
            Crash::new(&order.input, format!("cannot start {}: {error}", self.program.display()))
        })?;
        let began = Instant::now();
        let done = running.serve(order, self.tells_progress, stop, on_event)?;
        if began.elapsed() < LONG_WORK {
            self.child = Some(running);
        }
        Ok(done)
    }
}

impl Running {
    fn serve(
        &mut self,
        order: &Order,
        tells_progress: bool,
        stop: &AtomicBool,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Done, Crash> {
        let crash = |how: String| Crash::new(&order.input, format!("the solver {how}"));
        let garbled = |error: serde_json::Error| crash(format!("was not understood: {error}"));
        let json = serde_json::to_string(order).map_err(garbled)?;
        let request = Request::Order { json, checkpoint: order.checkpoint.clone(), tells_progress };
        // If the child is gone, its replies end too, which says how.
        _ = send(&mut self.requests, &request);

        let mut patience = Patience::new(order.settings.time_limit, Instant::now());
        let mut is_stopping = false;
        while patience.lasts(Instant::now()) {
            if !is_stopping && stop.load(Ordering::Relaxed) {
                is_stopping = true;
                _ = send(&mut self.requests, &Request::Stop);
            }
            match self.replies.recv_timeout(TICK) {
                Ok(Reply::Event(event)) => on_event(event),
                Ok(Reply::Done { line, certificate, checkpoint }) => {
                    let line = order.task.read_line(&line).map_err(garbled)?;
                    return Ok(Done { line, certificate, checkpoint });
                }
                Ok(Reply::Panic(message)) => return Err(crash(message)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let how = self.end().map_or_else(|error| error.to_string(), |status| status.to_string());
                    return Err(crash(format!("died ({how}), perhaps for lack of memory")));
                }
            }
        }
        Err(crash("ran far past its time, and was ended".to_owned()))
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        _ = self.child.kill();
        self.child.wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.end();
    }
}

/// Returns when either side has gone.
fn pass_on(output: ChildStdout, replies: &Sender<Reply>) {
    let mut output = BufReader::new(output);
    while let Some(reply) = receive(&mut output) {
        if replies.send(reply).is_err() {
            return;
        }
    }
}
