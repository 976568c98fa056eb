//! The runner through which a batch uses a database's workers.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;
use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::{Line, ResultLine};
use tarstuff_jobs::request::{Defaults, Search};
use tarstuff_jobs::{Done, Event, Order, Runner};
use tarstuff_puzzle::Status;
use tarstuff_service::Remote;

use super::harness::{Server, Sqlite, column};
use crate::{STRIP, eventually, hard_room, run, run_with, text};

pub(super) fn order(room: &str) -> Order {
    let puzzle = room.parse().unwrap();
    let input = Input::new("a.room:1".to_owned(), puzzle);
    let limits = Defaults { time_limit: Duration::from_secs(600), ..Defaults::of_this_machine() };
    Order::new(input, Search::default().settings(&limits))
}

#[track_caller]
pub(super) fn result(done: &Done) -> &ResultLine {
    let Line::Result(result) = &done.line else { panic!("it is no result: {:?}", done.line) };
    result
}

#[test]
fn the_same_order_finds_the_same_job_and_a_stop_brings_back_a_checkpoint() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 1");
    let mut remote = Remote::connect(&database.url).unwrap();
    // The answer must be the worker's, however slow the machine.
    remote.last_wait = Duration::MAX;
    let mut runner = remote.runner("evening");
    let stop = AtomicBool::new(false);
    let [first, second] = [(); 2].map(|()| runner.run(&order(STRIP), &stop, &mut |_| {}).unwrap());
    assert_eq!(first.line, second.line);
    assert_eq!(result(&first).claim.value, Some(1));
    assert_eq!(run("check - --json", first.certificate.unwrap()).only_line()["valid"], true);

    let mut stop_at_a_solution = |event| {
        stop.fetch_or(matches!(event, Event::Progress { value: Some(_), .. }), Ordering::Relaxed);
    };
    let stopped = runner.run(&order(&hard_room()), &stop, &mut stop_at_a_solution).unwrap();
    assert!(result(&stopped).claim.status == Status::Feasible && stopped.checkpoint.is_some());
    assert_eq!(column(&server.get("jobs?batch=evening")["jobs"], "state"), json!(["cancelled", "done"]));

    remote.report("evening", 1, 700);
    let batch = &server.get("batches")["batches"][0];
    assert_eq!([&batch["finished"], &batch["puzzles"]], [1, 700]);
    assert_eq!(eventually(|| remote.workers()), 1);
}

#[test]
fn a_batch_on_workers_gives_what_solve_gives() {
    let database = Sqlite::new();
    let out = tempfile::tempdir().unwrap();
    let server = Server::start(&database.url, "--workers 2");
    let inputs = "data/rooms/small.room data/holds/tar-and-mud.hold --json";
    let done =
        run_with(&format!("batch {inputs} --database"), &[&database.url, "--out", text(out.path())], "");
    let solved = run(&format!("solve {inputs}"), "");
    assert_eq!(
        (done.code, done.column("value"), done.column("assumed")),
        (0, solved.column("value"), solved.column("assumed"))
    );
    assert_eq!(run_with("check --json", &[text(out.path())], "").column("valid"), json!(vec![true; 6]));
    assert_eq!(server.get("batches")["batches"][0]["finished"], 6);
}
