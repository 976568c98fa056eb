//! Starts servers and workers, talks to them, and ends them.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};
use ureq::http::{Request, Response};

use crate::{PATIENCE, eventually, hard_room, program};

/// A job that soon has a solution, and then runs until it is stopped.
pub(super) fn long_job() -> Value {
    json!({"puzzle": hard_room(), "time_limit": 600})
}

fn has_ended(job: &Value) -> bool {
    ["done", "failed", "cancelled"].iter().any(|state| job["state"] == *state)
}

pub(super) fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

pub(super) struct Sqlite {
    pub(super) folder: TempDir,
    pub(super) url: String,
}

impl Sqlite {
    pub(super) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { url: format!("sqlite://{}/jobs.sqlite", folder.path().display()), folder }
    }
}

/// A server or a worker. Dropping it is `kill -9`.
pub(super) struct Daemon {
    child: Child,
    log: NamedTempFile,
}

impl Daemon {
    fn start(mut command: Command, words: &str, database: &str) -> Self {
        let log = NamedTempFile::new().unwrap();
        command.args(words.split_whitespace()).args(["--database", database]).env_remove("TARSTUFF_TOKEN");
        Self { child: command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap(), log }
    }

    pub(super) fn worker(database: &str, flags: &str) -> Self {
        Self::start(program(), &format!("worker {flags}"), database)
    }

    /// Starts a worker with these variables. Gives its log once it works, or else its refusal.
    pub(super) fn connect(database: &str, variables: &[(&str, &str)]) -> Result<String, String> {
        let mut command = program();
        command.envs(variables.iter().copied());
        let mut worker = Self::start(command, "worker", database);
        eventually(|| {
            let status = worker.child.try_wait().unwrap();
            let log = fs::read_to_string(worker.log.path()).unwrap();
            let Some(status) = status else { return log.contains(r#""working""#).then_some(Ok(log)) };
            assert_eq!(status.code(), Some(2), "{log}");
            Some(Err(log))
        })
    }

    /// The whole lines of its log so far, all of which must be JSON.
    pub(super) fn log(&self) -> Vec<Value> {
        let text = fs::read_to_string(self.log.path()).unwrap();
        let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        lines.map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    pub(super) fn has_logged(&self, message: &str) -> bool {
        self.log().iter().any(|line| line["message"] == message)
    }

    /// Sends SIGTERM, and expects a clean exit.
    pub(super) fn stop(mut self) {
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
        assert!(eventually(|| self.child.try_wait().unwrap()).success());
    }

    /// Signals the processes in which it solves, and returns how many there were.
    #[cfg(target_os = "linux")]
    pub(super) fn signal_solvers(&self, signal: Signal) -> usize {
        let mut signalled = 0;
        let parent = format!("PPid:\t{}\n", self.child.id());
        for entry in fs::read_dir("/proc").unwrap().flatten() {
            if fs::read_to_string(entry.path().join("status")).is_ok_and(|status| status.contains(&parent))
                && let Some(pid) = entry.file_name().to_str().and_then(|it| Pid::from_raw(it.parse().ok()?))
            {
                signalled += usize::from(kill_process(pid, signal).is_ok());
            }
        }
        signalled
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("{}", fs::read_to_string(self.log.path()).unwrap_or_default());
        }
    }
}

pub(super) struct Server {
    pub(super) daemon: Daemon,
    pub(super) url: String,
}

impl Server {
    pub(super) fn start(database: &str, flags: &str) -> Self {
        Self::start_with(program(), database, flags)
    }

    /// `command` runs the program with the arguments that it is given.
    pub(super) fn start_with(command: Command, database: &str, flags: &str) -> Self {
        let mut daemon = Daemon::start(command, &format!("serve --listen 127.0.0.1:0 {flags}"), database);
        let mut line = String::new();
        BufReader::new(daemon.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { url: line.trim().strip_prefix("Listening on ").expect("it listens").to_owned(), daemon }
    }

    /// `request` is a method and a path.
    pub(super) fn open(&self, request: &str, headers: &[(&str, &str)], body: &[u8]) -> Response<ureq::Body> {
        let (method, path) = request.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let config = ureq::config::Config::builder().http_status_as_error(false).proxy(None);
        config.timeout_global(Some(PATIENCE)).build().new_agent().run(request.body(body).unwrap()).unwrap()
    }

    /// The status and the body, which must be JSON.
    pub(super) fn send(&self, request: &str, headers: &[(&str, &str)], body: &[u8]) -> (u16, Value) {
        let mut response = self.open(request, headers, body);
        assert_eq!(response.headers()["content-type"], "application/json", "{request}");
        (response.status().as_u16(), serde_json::from_reader(response.body_mut().as_reader()).unwrap())
    }

    pub(super) fn post(&self, route: &str, body: &Value) -> (u16, Value) {
        self.send(&format!("POST /api/v1/{route}"), &[], body.to_string().as_bytes())
    }

    #[track_caller]
    pub(super) fn get(&self, route: &str) -> Value {
        let (status, body) = self.send(&format!("GET /api/v1/{route}"), &[], b"");
        assert_eq!(status, 200, "{body}");
        body
    }

    pub(super) fn metrics(&self) -> String {
        self.open("GET /metrics", &[], b"").body_mut().read_to_string().unwrap()
    }

    #[track_caller]
    pub(super) fn submit(&self, job: &Value) -> String {
        let (status, body) = self.post("jobs", job);
        assert_eq!(status, 202, "{body}");
        body["id"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub(super) fn until(&self, id: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(|| Some(self.send(&format!("GET /api/v1/jobs/{id}"), &[], b"").1).filter(&holds))
    }

    /// Waits until this attempt is under way, and a solution is known. On a machine that stalls, a worker may
    /// be taken for dead, so a later attempt will do.
    #[track_caller]
    pub(super) fn attempt(&self, id: &str, attempt: u64) -> Value {
        self.until(id, |job| {
            assert!(!has_ended(job), "it ended before attempt {attempt}: {job}");
            let running = &job["running"][0];
            running["attempt"].as_u64() >= Some(attempt) && running["value"].is_u64()
        })
    }

    #[track_caller]
    pub(super) fn ended(&self, id: &str) -> Value {
        self.until(id, has_ended)
    }

    #[track_caller]
    pub(super) fn cancel(&self, id: &str) -> Value {
        assert_eq!(self.post(&format!("jobs/{id}/cancel"), &json!({})).0, 200);
        self.ended(id)
    }
}
