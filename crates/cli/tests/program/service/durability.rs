//! Servers, workers and solvers that die. The functions that take a database run on both kinds.

use serde_json::{Value, json};

use super::harness::{Daemon, Server, Sqlite, column, eventually, long_job};
use crate::{STRIP, root, run};

/// Only one such worker is alive at a time, so a stalled machine cannot make it rob a living one.
const HASTY: &str = "--takeover 5";
const PATIENT: &str = "--takeover 600";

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
    // A worker waits only so long for its solver. In the turn model, that has no certificate to write and check.
    let tar = format!(".{}.\n", "T".repeat(36)).repeat(30);
    let room = format!("model: turns\ngoal: most-babies\nstarts: 0,0\n{0}\n{tar}{0}\n", ".".repeat(38));
    let id = server.submit(&json!({"puzzle": room, "time_limit": 600}));
    let best = |job: &Value| job["running"][0]["value"].as_u64();
    let before = best(&server.until(&id, |job| best(job) > Some(0)));
    first.stop();
    assert_eq!(server.get(&format!("jobs/{id}"))["state"], "queued");
    let second = Daemon::worker(&database.url, flags);
    eventually(|| second.has_logged("continuing from a checkpoint").then_some(()));
    let job = server.cancel(&id);
    assert!(job["results"][0]["value"].as_u64() >= before, "{job}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_that_keeps_dying_costs_only_its_own_job() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 1 --attempts 2");
    let id = server.submit(&long_job());
    let job = eventually(|| {
        server.daemon.kill_solvers();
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
    eventually(|| server.daemon.has_logged("forgot old jobs").then_some(()));
    assert_eq!(column(&server.get("jobs")["jobs"], "id"), json!([waiting]));
}
