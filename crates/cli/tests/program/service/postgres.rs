//! The same on PostgreSQL, and what only it has. Each test makes a cluster of its own.
//!
//!     TARSTUFF_TEST_POSTGRES_BIN=/usr/lib/postgresql/15/bin cargo test postgres -- --ignored

mod cluster;
mod hosting;
mod relay;
mod silence;

use std::sync::atomic::AtomicBool;
use std::sync::mpsc;

use serde_json::{Value, json};
use tarstuff_jobs::Runner;
use tarstuff_service::Remote;

use self::cluster::Cluster;
use super::harness::{Daemon, Server, column, long_job};
use super::{durability, jobs, remote};
use crate::{STRIP, eventually, wait_until};

#[test]
#[ignore = "needs PostgreSQL"]
fn results_match_solve_in_input_order() {
    jobs::results_match_solve(&Cluster::new().url);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn jobs_are_listed_in_pages_and_the_queue_is_limited() {
    jobs::lists_and_limits_the_queue(&Cluster::new().url);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_killed_workers_job_is_taken_over() {
    durability::takes_over_from_a_killed_worker(&Cluster::new().url);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_job_that_keeps_killing_workers_fails() {
    durability::fails_a_job_that_keeps_killing_workers(&Cluster::new().url);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_cancelled_job_without_a_worker_keeps_its_best_so_far() {
    durability::cancels_with_the_best_so_far(&Cluster::new().url);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn server_and_workers_outlive_a_restart_of_the_database() {
    let cluster = Cluster::new();
    // All three find the database empty at about the same time.
    let workers = [(); 2].map(|()| Daemon::worker(&cluster.url, "--takeover 2"));
    let server = Server::start(&cluster.url, "");
    let running = [(); 2].map(|()| server.submit(&long_job()));
    for id in &running {
        server.attempt(id, 1);
    }
    let queued = server.submit(&json!({"puzzle": STRIP}));

    cluster.crash();
    assert_eq!(server.post("jobs", &json!({"puzzle": STRIP})).0, 503);
    wait_until(|| workers.iter().all(|worker| worker.has_logged("the queue cannot be reached")));
    cluster.start();

    for id in &running {
        let is_back = |line: &Value| line["job"] == **id && line["outcome"] == "handed back";
        eventually(|| workers.iter().flat_map(Daemon::log).find(is_back));
        server.attempt(id, 1);
        assert_eq!(column(&server.cancel(id)["results"], "limit"), json!(["interrupt"]));
    }
    assert_eq!(server.ended(&queued)["results"][0]["value"], 1);
    for daemon in workers.iter().chain([&server.daemon]) {
        assert!(!json!(daemon.log()).to_string().contains("sesame"));
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_batch_waits_through_a_restart_of_the_database() {
    let cluster = Cluster::new();
    let server = Server::start(&cluster.url, "");
    let remote = Remote::connect(&cluster.url).unwrap();
    let (mut runner, (sender, warnings)) = (remote.runner("evening"), mpsc::channel());
    let waiting = std::thread::spawn(move || {
        runner.run(&remote::order(STRIP), &AtomicBool::new(false), &mut |event| _ = sender.send(event))
    });
    wait_until(|| server.get("batches")["batches"][0]["queued"] == 1);
    cluster.crash();
    let warning = format!("{:?}", warnings.recv().unwrap());
    assert!(warning.contains("waiting for postgres://") && !warning.contains("sesame"), "{warning}");
    cluster.start();
    let _worker = Daemon::worker(&cluster.url, "");
    assert_eq!(remote::result(&waiting.join().unwrap().unwrap()).claim.value, Some(1));
    remote.report("evening", 1, 700);
    assert_eq!(server.get("batches")["batches"][0]["puzzles"], 700);
}
