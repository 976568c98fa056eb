//! Runs orders in a child process, so that a panic or a lack of memory costs only one puzzle.
//!
//! The child is this same program. It serves one order after another, and ends when its parent does.

mod child;

use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use bincode::{Decode, Encode};

pub use self::child::take_orders;
use crate::{Crash, Done, Event, Order, Runner};

/// The hidden command that calls [`take_orders`].
pub const TAKE_ORDERS: &str = "take-orders";

const TICK: Duration = Duration::from_millis(20);
/// Beyond twice its time, which leaves as much again for checking, a child is taken to hang.
const GRACE: Duration = Duration::from_secs(60);
/// After longer work than this the child is let go, since it may keep the memory that it has freed.
const LONG_WORK: Duration = Duration::from_secs(1);

#[derive(Encode, Decode)]
enum Request {
    Order { json: String, checkpoint: Option<Vec<u8>>, tells_progress: bool },
    Stop,
}

#[derive(Encode, Decode)]
enum Reply {
    Event(Event),
    Done { line: String, certificate: Option<Vec<u8>>, checkpoint: Option<Vec<u8>> },
    Panic(String),
}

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

    fn start(&self) -> io::Result<Running> {
        let mut command = Command::new(&self.program);
        command.arg(TAKE_ORDERS).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C is for the parent alone, which passes it on as a stop.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let (requests, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, replies) = mpsc::channel();
        let running = Running { child, requests, replies };
        let mut output = BufReader::new(output);
        thread::Builder::new()
            .spawn(move || while receive(&mut output).is_some_and(|reply| sender.send(reply).is_ok()) {})?;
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
        let idle = self.child.take().and_then(|mut it| matches!(it.child.try_wait(), Ok(None)).then_some(it));
        let started = idle.map_or_else(|| self.start(), Ok);
        let mut running =
            started.map_err(|error| Crash(format!("cannot start {}: {error}", self.program.display())))?;
        let began = Instant::now();
        let done = running.serve(order, self.tells_progress, stop, on_event)?;
        self.child = (began.elapsed() < LONG_WORK).then_some(running);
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
        let garbled = |error: serde_json::Error| Crash(format!("the solver was not understood: {error}"));
        let json = serde_json::to_string(order).map_err(garbled)?;
        // If the child is gone, its replies end too, which says how.
        _ = send(
            &mut self.requests,
            &Request::Order { json, checkpoint: order.checkpoint.clone(), tells_progress },
        );
        let (began, mut is_stopping) = (Instant::now(), false);
        while began.elapsed() < order.settings.time_limit.saturating_mul(2).saturating_add(GRACE) {
            if !is_stopping && stop.load(Ordering::Relaxed) {
                is_stopping = true;
                _ = send(&mut self.requests, &Request::Stop);
            }
            match self.replies.recv_timeout(TICK) {
                Ok(Reply::Event(event)) => on_event(event),
                Ok(Reply::Done { line, certificate, checkpoint }) => {
                    return Ok(Done {
                        line: serde_json::from_str(&line).map_err(garbled)?,
                        certificate,
                        checkpoint,
                    });
                }
                Ok(Reply::Panic(message)) => return Err(Crash(format!("the solver {message}"))),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let how = self.end().map_or_else(|error| error.to_string(), |status| status.to_string());
                    return Err(Crash(format!("the solver died ({how}), perhaps for lack of memory")));
                }
            }
        }
        Err(Crash("the solver ran far past its time, and was ended".to_owned()))
    }

    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        _ = self.child.kill();
        self.child.wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.end();
    }
}

fn send(pipe: &mut impl Write, message: &impl Encode) -> io::Result<()> {
    let bytes = bincode::encode_to_vec(message, bincode::config::standard()).map_err(io::Error::other)?;
    pipe.write_all(&bytes).and_then(|()| pipe.flush())
}

/// `None` once the other side has gone.
fn receive<T: Decode<()>>(pipe: &mut impl io::Read) -> Option<T> {
    bincode::decode_from_std_read(pipe, bincode::config::standard()).ok()
}
