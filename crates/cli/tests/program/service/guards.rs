//! What a server refuses, and how it says so.

use serde_json::json;

use super::harness::{Daemon, Server, Sqlite};
use crate::{STRIP, run, run_with};

#[test]
fn bad_requests_get_json_with_a_cause() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 0 --max-body 4K --max-time 100 --max-memory 1G");
    let with = |key: &str, value| json!({"puzzle": STRIP, key: value}).to_string();
    for (body, status, cause) in [
        ("{".to_owned(), 400, "line 1 column 1"),
        ("[]".to_owned(), 400, "no JSON object"),
        ("{}".to_owned(), 400, "`puzzle`"),
        (with("timelimit", json!(1)), 400, "unknown field `timelimit`"),
        (with("goal", json!("win big")), 400, "goal: "),
        (with("targets", json!(["1,1", 7])), 400, "targets[1]: "),
        (with("swords", json!(0)), 400, "swords: "),
        (with("max_turns", json!(u32::MAX)), 400, "max_turns: give at most"),
        (with("threads", json!(0)), 400, "threads: give 1"),
        (with("algorithm", json!("dfs")), 400, "algorithm: unknown variant `dfs`"),
        (with("memory_limit", json!(0)), 400, "memory_limit: give a size"),
        (with("time_limit", json!(-1)), 400, "time_limit: "),
        (with("memory_limit", json!("lots")), 400, "memory_limit: "),
        (json!({"hold": "?"}).to_string(), 400, "base64"),
        (json!({"puzzle": "TTT\nT?T\n"}).to_string(), 400, "line 2"),
        (with("time_limit", json!(1e300)), 413, "100 seconds"),
        (with("memory_limit", json!("2G")), 413, "1073741824 bytes"),
        (" ".repeat(3 << 20), 413, "4096 bytes"),
    ] {
        let (given, problem) = server.send("POST /api/v1/jobs", &[], body.as_bytes());
        assert!(given == status && problem["error"].as_str().unwrap().contains(cause), "{cause}: {problem}");
    }
    for (request, status) in [
        ("GET /api/v1/nothing", 404),
        ("GET /api/v1/jobs/nothing", 404),
        ("GET /api/v1/jobs/%00/events", 404),
        ("POST /api/v1/jobs/nothing/cancel", 404),
        ("GET /api/v1/jobs/nothing/certificates/-1", 400),
        ("GET /api/v1/jobs?state=asleep", 400),
        ("GET /api/v1/jobs?limit=0", 400),
        ("PUT /api/v1/jobs", 405),
    ] {
        let (given, problem) = server.send(request, &[], b"");
        assert!(
            given == status && problem["error"].as_str().is_some_and(|it| !it.is_empty()),
            "{request}: {problem}"
        );
    }
    assert_eq!((&server.get("jobs")["jobs"], &server.get("limits")["queue"]), (&json!([]), &json!(10_000)));
}

#[test]
fn loopback_refuses_other_origins_and_hosts() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 0 --allow-host tar.example");
    let status = |headers: &[_]| server.send("GET /api/v1/jobs", headers, b"").0;
    assert_eq!(status(&[("origin", &server.url)]), 200);
    assert_eq!(status(&[("host", "tar.example"), ("origin", "https://tar.example")]), 200);
    // A proxy may put its own `Host` in, or leave the port out.
    assert_eq!(status(&[("origin", "https://tar.example")]), 200);
    assert_eq!(status(&[("host", "tar.example"), ("origin", "https://tar.example:8443")]), 200);
    for origin in [
        "http://mud.example",
        "https://tar.example.mud.example",
        "http://localhost:1",
        "null",
        "http://127.0.0.1:1",
    ] {
        assert_eq!(status(&[("origin", origin)]), 403, "{origin}");
    }
    assert_eq!(status(&[("host", "mud.example"), ("origin", "http://mud.example")]), 403);
}

#[test]
fn a_token_guards_all_but_health_and_stays_out_of_the_log() {
    let database = Sqlite::new();
    let server = Server::start(&database.url, "--workers 0 --token sesame --log debug");
    let status = |request, token| server.open(request, &[("authorization", token)], b"").status().as_u16();
    assert_eq!([status("GET /healthz", ""), status("GET /api/v1/jobs", "Bearer sesame")], [200, 200]);
    assert_eq!([status("GET /metrics", ""), status("POST /api/v1/jobs", "Bearer sesame2")], [401, 401]);
    assert!(
        server.daemon.has_logged("request") && !json!(server.daemon.log()).to_string().contains("sesame")
    );
}

#[test]
fn another_address_needs_a_token() {
    let database = Sqlite::new();
    let mut command = crate::program();
    command
        .args(["serve", "--listen", "0.0.0.0:0", "--database", &database.url])
        .env_remove("TARSTUFF_TOKEN");
    let output = command.output().unwrap();
    assert!(
        output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("needs a token")
    );
}

#[test]
fn a_database_that_cannot_be_opened_is_named_without_its_password() {
    let database = Sqlite::new();
    let folder = database.folder.path().display();
    for url in [
        format!("postgres://me:sesame@localhost/jobs?host={folder}"),
        format!("postgres://me:12/sesame@localhost/jobs?host={folder}"),
        "mysql://me:sesame@localhost/jobs".to_owned(),
        format!("sqlite://{folder}/missing/jobs.sqlite"),
    ] {
        let run = run_with("worker --database", &[&url], "");
        assert!(run.code == 2 && run.err.contains("://") && !run.err.contains("sesame"), "{}", run.err);
    }
    assert_eq!(run("worker --database sqlite::memory:", "").code, 2);
}

#[test]
fn a_url_that_would_not_do_what_it_says_is_refused() {
    let database = Sqlite::new();
    let folder = database.folder.path().display();
    let postgres = |settings: &str| format!("postgres://me:sesame@localhost/jobs?host={folder}&{settings}");
    for (url, cause) in [
        (format!("{}?mode=rwc", database.url), "takes no settings"),
        ("sqlite://file::memory:".to_owned(), "leave out `file:`"),
        (postgres("sslmod=verify-full"), "`sslmod` is not supported"),
        (postgres("sslmode=verify"), "must be disable, allow"),
        (postgres("channel_binding=require"), "`channel_binding` cannot be required"),
        (postgres("sslmode=require&sslrootcert=system"), "needs sslmode=verify-full"),
        (postgres(&format!("sslmode=verify-full&sslrootcert={folder}/ca.pem")), "ca.pem: No such file"),
        (postgres(&format!("sslcert={folder}/me.pem")), "sslcert: cannot read"),
        (postgres("password=open&sesame=1"), "part of the password"),
        (postgres(&format!("host={folder},{folder}")), "list of hosts"),
        (format!("postgres://me:sesame@localhost:1,localhost:2/jobs?host={folder}"), "list of hosts"),
    ] {
        let refusal = Daemon::connect(&url, &[]).unwrap_err();
        assert!(refusal.contains(cause) && !refusal.contains("sesame"), "{cause}: {refusal}");
    }
    assert_eq!(std::fs::read_dir(&database.folder).unwrap().count(), 0);
}
