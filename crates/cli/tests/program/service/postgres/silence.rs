//! Connections that fall silent inside a transaction. With `--nocapture`, these tests say how long the cure took.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;
use tarstuff_jobs::{Event, Runner};
use tarstuff_service::Remote;

use super::cluster::Cluster;
use super::relay::{Outage, Relay};
use crate::STRIP;
use crate::service::harness::{Daemon, Server};
use crate::service::remote;

/// A claim sends this while it has the lock on its job.
const MID_CLAIM: &str = "SET state = 'running'";
const MID_HEARTBEAT: &str = "apalis.workers w\nSET";
const MID_SCRAPE: &str = "SELECT COUNT(*) FROM apalis.workers";
const TAKEOVER: &str = "--takeover 3";

#[test]
#[ignore = "needs PostgreSQL"]
fn a_machine_that_vanishes_in_mid_claim_stalls_nobody() {
    let cluster = Cluster::new();
    let server = Server::start(&cluster.url, "");
    let relay = Relay::new(&cluster, MID_CLAIM, Outage::WholeMachine);
    let vanishing = Daemon::worker(&relay.url, TAKEOVER);
    let stranded = server.submit(&json!({"puzzle": STRIP}));
    let silence = relay.silence();
    drop(vanishing);

    let _healthy = Daemon::worker(&cluster.url, TAKEOVER);
    assert_eq!(server.ended(&server.submit(&json!({"puzzle": STRIP})))["state"], "done");
    println!("another job was done after {:?}", silence.elapsed());
    assert_eq!(server.ended(&stranded)["results"][0]["value"], 1);
    println!("with {TAKEOVER}, the stranded job was done after {:?}", silence.elapsed());
    let log = std::fs::read_to_string(cluster.folder().join("log")).unwrap();
    assert!(log.contains("idle-in-transaction timeout"), "{log}");
}

/// Its other connections still work, so nobody takes it for dead.
#[test]
#[ignore = "needs PostgreSQL"]
fn a_worker_gives_up_a_claim_that_gets_no_answer() {
    let cluster = Cluster::new();
    let server = Server::start(&cluster.url, "");
    let relay = Relay::new(&cluster, MID_CLAIM, Outage::OneConnection);
    let worker = Daemon::worker(&relay.url, TAKEOVER);
    let id = server.submit(&json!({"puzzle": STRIP}));
    let silence = relay.silence();
    assert_eq!(server.ended(&id)["results"][0]["value"], 1);
    println!("with {TAKEOVER}, the job was done after {:?}", silence.elapsed());
    assert!(worker.has_logged("a puzzle cannot be claimed"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_worker_gives_up_a_heartbeat_that_gets_no_answer() {
    let cluster = Cluster::new();
    let server = Server::start(&cluster.url, "");
    let relay = Relay::new(&cluster, MID_HEARTBEAT, Outage::OneConnection);
    let worker = Daemon::worker(&relay.url, "--takeover 2");
    relay.silence();
    assert_eq!(server.ended(&server.submit(&json!({"puzzle": STRIP})))["state"], "done");
    assert!(worker.log().iter().any(|line| line["error"] == "a heartbeat got no answer"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn metrics_do_not_wait_for_a_silent_database() {
    let cluster = Cluster::new();
    let relay = Relay::new(&cluster, MID_SCRAPE, Outage::WholeMachine);
    let server = Server::start(&relay.url, "");
    server.get("jobs");
    let metrics = server.metrics();
    println!("the metrics came after {:?}", relay.silence().elapsed());
    assert!(metrics.contains("tarstuff_database_up 0\n"), "{metrics}");
    assert!(metrics.contains("tarstuff_http_requests_total{"), "{metrics}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_large_file_on_a_slow_link_is_no_silence() {
    let cluster = Cluster::new();
    let relay = Relay::new(&cluster, "ballast", Outage::Pause(Duration::from_secs(4)));
    let mut runner = Remote::connect(&relay.url).unwrap().runner("evening");
    let _worker = Daemon::worker(&cluster.url, "");
    let mut order = remote::order(STRIP);
    order.checkpoint = Some("ballast".repeat(300_000).into_bytes());
    let mut hear = |event| assert!(!matches!(event, Event::Warning(_)), "{event:?}");
    let done = runner.run(&order, &AtomicBool::new(false), &mut hear).unwrap();
    assert_eq!(remote::result(&done).claim.value, Some(1));
    relay.silence();
}
