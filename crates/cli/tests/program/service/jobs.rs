//! Submitting, following, listing and cancelling jobs. The functions that take a database run on both kinds.

use std::io::{BufRead, BufReader};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::harness::{Daemon, Server, Sqlite, column, long_job};
use crate::survey::{Desk, SOUND};
use crate::{EVEN_SQUARE, STRIP, hard_room, run, run_with, text};

pub(super) fn results_match_solve(database: &str) {
    let server = Server::start(database, "--workers 2");
    let name = "<b>'; DROP TABLE tarstuff_jobs; --\u{0}";
    let text = format!("name: {name}\n{STRIP}---\nT?T\n---\n{EVEN_SQUARE}---\ngame: blobs\nOO\n");
    let job = server.ended(&server.submit(&json!({"puzzle": text, "time_limit": 30})));
    let results = &job["results"];
    let solved = run("solve - --json", &text);
    assert_eq!([&job["state"], &job["puzzles"], &job["finished"]], [&json!("done"), &json!(4), &json!(4)]);
    assert_eq!(column(results, "status"), json!(["optimal", "error", "impossible", "optimal"]));
    assert_eq!(column(results, "index"), json!([0, 1, 2, 3]));
    for key in ["name", "goal", "value", "bound", "reason"] {
        assert_eq!(column(results, key), solved.column(key), "{key}");
    }
    let path = results[2]["certificate"].as_str().unwrap();
    let (_, certificate) = server.send(&format!("GET {path}"), &[], b"");
    assert_eq!(run("check - --json", certificate.to_string()).only_line()["valid"], true);
    assert_eq!(server.send(&format!("GET {}1", path.trim_end_matches('2')), &[], b"").0, 404);
    let metrics = server.metrics();
    assert!(metrics.contains("tarstuff_puzzles{state=\"unreadable\"} 1\n"), "{metrics}");
    assert!(metrics.contains("tarstuff_http_requests_total{route=\"/api/v1/jobs\",status=\"202\"} 1\n"));
    assert!(metrics.contains("tarstuff_database_up 1\n") && !server.daemon.has_logged("housekeeping failed"));
    assert!(server.daemon.log().iter().any(|line| line["job"] == job["id"] && line["puzzles"] == 4));
}

pub(super) fn lists_and_limits_the_queue(database: &str) {
    let server = Server::start(database, "--workers 0 --max-queue 4");
    let two = format!("{STRIP}---\n{STRIP}");
    let jobs = [
        json!({"puzzle": STRIP}),
        json!({"puzzle": two, "batch": "b'"}),
        json!({"puzzle": STRIP, "batch": "b'"}),
    ];
    let [first, second, third] = jobs.map(|job| server.submit(&job));
    assert_eq!(server.post("jobs", &json!({"puzzle": STRIP})).0, 429);
    assert_eq!(server.post("jobs", &json!({"puzzle": ([STRIP; 5].join("---\n"))})).0, 413);
    let page = server.get("jobs?limit=2");
    assert_eq!(column(&page["jobs"], "id"), json!([third, second]));
    let page = server.get(&format!("jobs?limit=2&after={}", page["next"].as_str().unwrap()));
    assert_eq!((column(&page["jobs"], "id"), &page["next"]), (json!([first]), &Value::Null));

    let (status, cancelled) = server.send(&format!("DELETE /api/v1/jobs/{third}"), &[], b"");
    assert_eq!((status, &cancelled["state"], &cancelled["results"]), (200, &json!("cancelled"), &json!([])));
    assert_eq!(column(&server.get("jobs?state=queued&batch=b%27")["jobs"], "id"), json!([second]));
    assert_eq!(column(&server.get("jobs?batch=")["jobs"], "id"), json!([first]));
    assert_eq!(server.get("jobs?batch=%00&after=%00")["jobs"], json!([]));
    let progress = || {
        ["puzzles", "finished", "queued", "done"].map(|key| server.get("batches")["batches"][0][key].clone())
    };
    assert_eq!(progress(), [3, 1, 1, 0]);

    let fourth = server.submit(&json!({"puzzle": STRIP}));
    let _worker = Daemon::worker(database, "");
    assert_eq!([first, second, fourth].map(|id| server.ended(&id)["state"].clone()), ["done"; 3]);
    assert_eq!((progress(), &server.ended(&third)["results"]), ([3, 3, 0, 1].map(Value::from), &json!([])));
}

#[test]
fn results_match_solve_in_input_order() {
    results_match_solve(&Sqlite::new().url);
}

#[test]
fn jobs_are_listed_in_pages_and_the_queue_is_limited() {
    lists_and_limits_the_queue(&Sqlite::new().url);
}

#[test]
fn fields_do_what_the_flags_of_solve_do() {
    let database = Sqlite::new();
    let room = "#######\n#@TTT.#\n#.TTT.#\n#.TTT.#\n#.....#\n#######\n";
    let server = Server::start(&database.url, "");
    for (mut job, flags) in [
        (
            json!({"goal": "most-babies", "tie_break": "fewest-cuts"}),
            "--goal most-babies --tie-break fewest-cuts",
        ),
        (
            json!({"goal": "UNCOVER", "targets": ["3,2"], "forbid": ["2,2"]}),
            "--goal uncover --target 3,2 --forbid 2,2",
        ),
        (
            json!({"swords": 2, "algorithm": "bfs", "memory_limit": "50M", "goal": null}),
            "--swords 2 --algorithm bfs",
        ),
        (json!({"model": "turns", "facing": "E", "max_turns": 1}), "--model turns --facing E --max-turns 1"),
    ] {
        job["puzzle"] = room.into();
        let job = server.ended(&server.submit(&job));
        let line = run(&format!("solve - --json {flags}"), room).only_line();
        for key in ["goal", "status", "value", "tie_break"] {
            assert_eq!(job["results"][0][key], line[key], "{key} with {flags}");
        }
    }
}

#[test]
fn events_tell_value_and_bound_until_a_cancel_leaves_the_best_so_far() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 1");
    let id = server.submit(&json!({"puzzle": format!("{0}---\n{0}", hard_room()), "time_limit": 600}));
    let response = server.open(&format!("GET /api/v1/jobs/{id}/events"), &[], b"");
    assert_eq!(response.headers()["content-type"], "text/event-stream");
    assert_eq!(response.headers()["x-accel-buffering"], "no");
    let mut lines = BufReader::new(response.into_body().into_reader()).lines().map(Result::unwrap);
    let mut events = std::iter::from_fn(|| {
        let name = lines.find_map(|line| Some(line.strip_prefix("event: ")?.to_owned()))?;
        Some((name, serde_json::from_str::<Value>(lines.next()?.strip_prefix("data: ")?).unwrap()))
    });
    assert_eq!(events.next().unwrap().0, "state");
    let (_, progress) =
        events.find(|(name, it)| name == "progress" && it["value"].is_u64() && it["bound"].is_u64()).unwrap();
    assert!(progress["value"].as_u64() <= progress["bound"].as_u64());
    let job = server.cancel(&id);
    assert_eq!(events.last(), Some(("end".to_owned(), job.clone())));
    assert_eq!(
        (&job["state"], column(&job["results"], "limit")),
        (&json!("cancelled"), json!(["interrupt"]))
    );
    assert!(job["results"][0]["value"].as_u64() >= progress["value"].as_u64());
}

#[test]
fn a_time_limit_ends_a_job_as_done_and_a_late_cancel_changes_nothing() {
    let database = Sqlite::new();
    let mut job = long_job();
    let server = Server::start(&database.url, "--max-time 0.2");
    job["time_limit"].take();
    let id = server.submit(&job);
    let job = server.ended(&id);
    assert_eq!([&job["state"], &job["results"][0]["limit"]], ["done", "time"]);
    assert_eq!(server.cancel(&id), job);
}

#[test]
fn a_survey_is_a_job_and_spreads_over_workers() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "");
    let desk = Desk::new();
    let path =
        desk.hold("new.hold", &format!("{SOUND}---\n{}", SOUND.replace('T', "G").replace("Keep", "Plug")));
    let hold = BASE64_STANDARD.encode(std::fs::read(&path).unwrap());
    let (status, accepted) = server.post("survey", &json!({"hold": hold, "against": hold, "time_limit": 64}));
    assert_eq!(status, 202, "{accepted}");
    let job = server.ended(accepted["id"].as_str().unwrap());
    let verdicts = json!(["beaten", "unbeatable"]);
    assert_eq!((&job["kind"], &column(&job["results"], "verdict")), (&json!("survey"), &verdicts));
    assert_eq!(column(&job["results"], "change"), json!(["same", "same"]));
    assert_eq!(server.post("survey", &json!({"hold": hold, "goal": "clear"})).0, 400);

    let out = path.with_file_name("out");
    let spread = run_with("survey --json --database", &[&database.url, text(&path), "--out", text(&out)], "");
    assert_eq!((spread.column("verdict"), spread.lines()[0]["demo"].is_string()), (verdicts, true));
}
