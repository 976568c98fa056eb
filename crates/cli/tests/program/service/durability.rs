//! Servers, workers and solvers that die. The functions that take a database run on both kinds.

use std::process::Command;

use serde_json::{Value, json};

use super::harness::{Daemon, Server, Sqlite, column, long_job};
use crate::{STRIP, eventually, root, run, wait_until};

/// Only one such worker is alive at a time, so a stalled machine cannot make it rob a living one.
const HASTY: &str = "--takeover 5";
const PATIENT: &str = "--takeover 600";

/// A worker waits only so long for its solver. In the turn model, that has no certificate to write and check.
fn long_job_in_turns() -> Value {
    let tar = format!(".{}.\n", "T".repeat(9)).repeat(8);
    let room = format!("model: turns\ngoal: most-babies\nstarts: 0,0\n{0}\n{tar}{0}\n", ".".repeat(11));
    json!({"puzzle": room, "time_limit": 600})
}

fn best(job: &Value) -> Option<u64> {
    job["running"][0]["value"].as_u64()
}

/// No worker is left at either cancel. One puzzle was handed back, and the other's worker died on its last attempt.
pub(super) fn cancels_with_the_best_so_far(database: &str) {
    let server = Server::start(database, "--workers 0 --takeover 2 --attempts 1");
    for dies in [false, true] {
        let first = Daemon::worker(database, PATIENT);
        let id = server.submit(&long_job_in_turns());
        let before = best(&server.until(&id, |job| best(job) > Some(0)));
        first.stop();
        if dies {
            let doomed = Daemon::worker(database, PATIENT);
            wait_until(|| doomed.has_logged("continuing from a checkpoint"));
        }
        let job = server.cancel(&id);
        assert_eq!([&job["state"], &job["results"][0]["limit"]], ["cancelled", "interrupt"], "{job}");
        assert!(job["results"][0]["value"].as_u64() >= before, "{job}");
    }
}

pub(super) fn takes_over_from_a_killed_worker(database: &str) {
    let server = Server::start(database, "--workers 0");
    let first = Daemon::worker(database, PATIENT);
    let id = server.submit(&long_job());
    server.attempt(&id, 1);
    let second = Daemon::worker(database, PATIENT);
    assert_eq!(server.ended(&server.submit(&json!({"puzzle": STRIP})))["results"][0]["value"], 1);
    second.stop();
    assert_eq!(server.attempt(&id, 1)["running"][0]["attempt"], 1);

    drop(first);
    let _heir = Daemon::worker(database, HASTY);
    server.attempt(&id, 2);
    assert_eq!(column(&server.cancel(&id)["results"], "limit"), json!(["interrupt"]));
}

pub(super) fn fails_a_job_that_keeps_killing_workers(database: &str) {
    let server = Server::start(database, "--workers 0");
    let flags = format!("{HASTY} --attempts 2");
    let id = server.submit(&long_job());
    for attempt in [1, 2] {
        let _doomed = Daemon::worker(database, &flags);
        server.attempt(&id, attempt);
    }
    let _survivor = Daemon::worker(database, &flags);
    let job = server.ended(&id);
    assert_eq!([&job["state"], &job["results"][0]["status"]], ["failed", "error"]);
    assert!(job["results"][0]["error"].as_str().unwrap().contains("died on attempt 2"), "{job}");
}

#[test]
fn a_killed_workers_job_is_taken_over() {
    takes_over_from_a_killed_worker(&Sqlite::new().url);
}

#[test]
fn a_job_that_keeps_killing_workers_fails() {
    fails_a_job_that_keeps_killing_workers(&Sqlite::new().url);
}

#[test]
fn a_killed_server_loses_no_job() {
    let database = Sqlite::new();
    let flags = format!("--workers 1 {HASTY}");
    let server = Server::start(&database.url, &flags);
    let done = server.ended(&server.submit(&json!({"puzzle": STRIP})));
    let running = server.submit(&long_job());
    server.attempt(&running, 1);
    let rooms: Vec<_> = (2..12).map(|width| format!("{}\n", "T".repeat(width)).repeat(2)).collect();
    let queued: Vec<_> = rooms.iter().map(|room| server.submit(&json!({"puzzle": room}))).collect();
    drop(server);

    let server = Server::start(&database.url, &flags);
    assert_eq!(server.ended(done["id"].as_str().unwrap()), done);
    server.attempt(&running, 2);
    assert_eq!(server.cancel(&running)["finished"], 1);
    let values: Vec<_> = queued.iter().map(|id| server.ended(id)["results"][0]["value"].clone()).collect();
    assert_eq!(json!(values), run("solve - --json", rooms.join("---\n")).column("value"));
}

#[test]
fn a_stopped_worker_hands_its_job_back_with_a_checkpoint_and_at_no_cost() {
    let database = Sqlite::new();
    let flags = &format!("{PATIENT} --attempts 1");
    let server = Server::start(&database.url, "--workers 0");
    let first = Daemon::worker(&database.url, flags);
    let id = server.submit(&long_job_in_turns());
    let before = best(&server.until(&id, |job| best(job) > Some(0)));
    first.stop();
    assert_eq!(server.get(&format!("jobs/{id}"))["state"], "queued");
    let second = Daemon::worker(&database.url, flags);
    wait_until(|| second.has_logged("continuing from a checkpoint"));
    let job = server.cancel(&id);
    assert!(job["results"][0]["value"].as_u64() >= before, "{job}");
}

#[test]
fn a_cancelled_job_without_a_worker_keeps_its_best_so_far() {
    cancels_with_the_best_so_far(&Sqlite::new().url);
}

/// systemd signals every process of a unit. The solver is first here, which is the worst order.
#[cfg(target_os = "linux")]
#[test]
fn sigterm_to_every_process_costs_no_attempt() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 0");
    let flags = &format!("{PATIENT} --attempts 1");
    let id = server.submit(&long_job_in_turns());
    // The second time, the value is known from the start, so the signal meets a solver that has barely begun.
    for _ in 0..2 {
        let worker = Daemon::worker(&database.url, flags);
        assert_eq!(server.attempt(&id, 1)["running"][0]["attempt"], 1);
        wait_until(|| worker.signal_solvers(rustix::process::Signal::TERM) == 1);
        worker.stop();
        assert_eq!(server.get(&format!("jobs/{id}"))["state"], "queued");
    }
}

#[test]
fn a_hasty_worker_does_not_rob_a_patient_one() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 0");
    let _patient = Daemon::worker(&database.url, PATIENT);
    let id = server.submit(&long_job_in_turns());
    server.until(&id, |job| job["state"] == "running");
    let hasty = Daemon::worker(&database.url, "--takeover 2");
    wait_until(|| hasty.has_logged("working"));
    // Nothing is to happen, so there is nothing to wait for but time.
    std::thread::sleep(std::time::Duration::from_secs(4));
    assert_eq!(server.get(&format!("jobs/{id}"))["running"][0]["attempt"], 1);
}

#[test]
fn a_full_disk_shows_in_the_metrics_until_a_job_fits() {
    let database = Sqlite::new();
    // No file may pass one or two megabytes, depending on the shell.
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 2000; exec "$0" "$@""#, env!("CARGO_BIN_EXE_tarstuff")]);
    let server = Server::start_with(shell, &database.url, "--workers 0");
    let (status, problem) = server.post("jobs", &json!({"puzzle": vec![STRIP; 5000].join("---\n")}));
    assert!(status == 503 && problem["error"].as_str().unwrap().contains("disk is full"), "{problem}");
    assert!(server.metrics().contains("tarstuff_database_up 0\n"));
    server.submit(&json!({"puzzle": STRIP}));
    assert!(server.metrics().contains("tarstuff_database_up 1\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_that_keeps_dying_costs_only_its_own_job() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 1 --attempts 2");
    let id = server.submit(&long_job());
    let job = eventually(|| {
        // As the system does when memory runs out.
        server.daemon.signal_solvers(rustix::process::Signal::KILL);
        Some(server.get(&format!("jobs/{id}"))).filter(|job| job["state"] == "failed")
    });
    assert!(job["results"][0]["error"].as_str().unwrap().contains("attempt 2"), "{job}");
    assert_eq!(server.ended(&server.submit(&json!({"puzzle": STRIP})))["state"], "done");
}

/// The sample has a finished job, a cancelled one, and a solve and an audit that wait. It must never change.
#[test]
fn a_database_of_the_first_version_still_opens_and_old_jobs_can_be_forgotten() {
    let database = Sqlite::new();
    std::fs::copy(root().join("data/service/version-1.sqlite"), database.folder.path().join("jobs.sqlite"))
        .unwrap();
    let server = Server::start(&database.url, "");
    let ids = column(&server.get("jobs")["jobs"], "id");
    let jobs = json!(
        ids.as_array().unwrap().iter().map(|id| server.ended(id.as_str().unwrap())).collect::<Vec<_>>()
    );
    assert_eq!(column(&jobs, "state"), json!(["done", "done", "cancelled", "done"]));
    assert_eq!(
        [&jobs[0]["results"][0]["verdict"], &jobs[1]["results"][0]["status"]],
        ["shortcut", "impossible"]
    );
    let (_, certificate) =
        server.send(&format!("GET {}", jobs[3]["results"][0]["certificate"].as_str().unwrap()), &[], b"");
    assert_eq!(server.post("check", &certificate).1["valid"], true);
    let waiting = server.submit(&long_job());
    server.daemon.stop();

    let server = Server::start(&database.url, "--workers 0 --keep-days 0");
    wait_until(|| server.daemon.has_logged("forgot old jobs"));
    assert_eq!(column(&server.get("jobs")["jobs"], "id"), json!([waiting]));
}
