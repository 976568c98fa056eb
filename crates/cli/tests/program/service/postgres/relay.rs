//! Stands on loopback between a program and its cluster, and falls silent on cue. Nothing is closed then, so the
//! two ends see what they would if the cable were pulled.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::cluster::Cluster;
use crate::eventually;

/// What falls silent.
#[derive(Clone, Copy)]
pub(super) enum Outage {
    OneConnection,
    WholeMachine,
    /// One connection, and only for so long. Nothing is lost.
    Pause(Duration),
}

pub(super) struct Relay {
    pub(super) url: String,
    shared: Arc<Shared>,
}

struct Shared {
    cue: &'static str,
    outage: Outage,
    began: OnceLock<Instant>,
    /// Kept open for as long as the test runs.
    silent: Mutex<Vec<(TcpStream, UnixStream)>>,
}

struct Link {
    worker: TcpStream,
    database: UnixStream,
    has_heard_cue: AtomicBool,
    shared: Arc<Shared>,
}

impl Relay {
    /// The outage begins just before the first statement that has the text `cue`.
    pub(super) fn new(cluster: &Cluster, cue: &'static str, outage: Outage) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("postgres://tarstuff@{}/postgres", listener.local_addr().unwrap());
        let shared = Arc::new(Shared { cue, outage, began: OnceLock::new(), silent: Mutex::default() });
        let relay = Self { url, shared: shared.clone() };
        let socket = cluster.socket(5432);
        thread::spawn(move || {
            for worker in listener.incoming().flatten() {
                let Ok(database) = UnixStream::connect(&socket) else { return };
                worker.set_nodelay(true).unwrap();
                let has_heard_cue = AtomicBool::new(false);
                let link = Arc::new(Link { worker, database, has_heard_cue, shared: shared.clone() });
                let same_link = link.clone();
                thread::spawn(move || link.carry(&link.worker, &link.database));
                thread::spawn(move || same_link.carry(&same_link.database, &same_link.worker));
            }
        });
        relay
    }

    /// Waits for the cue, and returns when it came.
    pub(super) fn silence(&self) -> Instant {
        eventually(|| self.shared.began.get().copied())
    }
}

impl Link {
    fn carry(&self, mut from: impl Read, mut to: impl Write) {
        let mut buffer = [0; 1 << 16];
        loop {
            let length = from.read(&mut buffer).unwrap_or(0);
            let bytes = &buffer[..length];
            let is_cue = String::from_utf8_lossy(bytes).contains(self.shared.cue);
            if is_cue && self.shared.began.set(Instant::now()).is_ok() {
                self.has_heard_cue.store(true, Ordering::Relaxed);
                if let Outage::Pause(pause) = self.shared.outage {
                    thread::sleep(pause);
                }
            }
            if self.is_silent() {
                let ends = (self.worker.try_clone().unwrap(), self.database.try_clone().unwrap());
                self.shared.silent.lock().unwrap().push(ends);
                return;
            }
            if bytes.is_empty() || to.write_all(bytes).is_err() {
                _ = self.worker.shutdown(Shutdown::Both);
                _ = self.database.shutdown(Shutdown::Both);
                return;
            }
        }
    }

    fn is_silent(&self) -> bool {
        match self.shared.outage {
            Outage::OneConnection => self.has_heard_cue.load(Ordering::Relaxed),
            Outage::WholeMachine => self.shared.began.get().is_some(),
            Outage::Pause(_) => false,
        }
    }
}
