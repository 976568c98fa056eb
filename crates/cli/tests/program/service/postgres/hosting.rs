//! Databases as their hosts set them up: with few rights, another encoding, a pooler, or TLS.

use std::fs;
use std::net::TcpListener;
use std::process::{Child, Stdio};

use serde_json::json;

use super::cluster::Cluster;
use crate::service::harness::{Daemon, Server};
use crate::service::jobs;
use crate::{STRIP, run_with, text, wait_until};

#[test]
#[ignore = "needs PostgreSQL"]
fn only_the_first_start_needs_the_right_to_create() {
    let cluster = Cluster::new();
    cluster.sql("CREATE ROLE hand LOGIN");
    let url = cluster.url_of("hand", 5432, "postgres");
    let refusal = Daemon::connect(&url, &[]).unwrap_err();
    assert!(refusal.contains("permission denied") && refusal.contains("hstore and pgcrypto"), "{refusal}");

    Daemon::connect(&cluster.url, &[]).unwrap();
    cluster.sql("GRANT USAGE ON SCHEMA public, apalis TO hand");
    cluster.sql("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public, apalis TO hand");
    jobs::results_match_solve(&url);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn another_encoding_is_refused_unless_the_database_has_jobs() {
    let cluster = Cluster::new();
    cluster.sql("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0");
    let refusal = Daemon::connect(&cluster.url_of("tarstuff", 5432, "latin"), &[]).unwrap_err();
    assert!(refusal.contains("encoding is LATIN1") && refusal.contains("--encoding=UTF8"), "{refusal}");

    Daemon::connect(&cluster.url, &[]).unwrap();
    cluster.sql("UPDATE pg_database SET encoding = pg_char_to_encoding('LATIN1') WHERE datname = 'postgres'");
    let server = Server::start(&cluster.url, "");
    assert!(json!(server.daemon.log()).to_string().contains("encoding is LATIN1"));
    server.submit(&json!({"puzzle": STRIP}));
    let (status, problem) = server.post("jobs", &json!({"puzzle": format!("name: Смола\n{STRIP}")}));
    assert!(status == 400 && problem["error"].as_str().unwrap().contains("not in UTF-8"), "{problem}");
}

struct Pooler(Child);

impl Drop for Pooler {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn pgbouncer_works_with_session_pooling_and_any_other_gets_a_warning() {
    let cluster = Cluster::new();
    let folder = text(cluster.folder());
    let database = format!("host={folder} port=5432 dbname=postgres user=tarstuff");
    let settings = format!(
        "[databases]\nown = {database}\nshared = {database} pool_mode=transaction\n\
         [pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 6432\nauth_type = any\n"
    );
    fs::write(cluster.folder().join("pgbouncer.ini"), settings).unwrap();
    // Debian puts it where only root looks.
    let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
    let mut command = cluster.command("pgbouncer");
    command.env("PATH", path).arg("pgbouncer.ini").stderr(Stdio::null());
    let _pooler = Pooler(command.spawn().expect("pgbouncer is installed"));
    wait_until(|| cluster.socket(6432).exists());

    let own = cluster.url_of("tarstuff", 6432, "own");
    assert!(!Daemon::connect(&own, &[]).unwrap().contains("pool_mode"));
    jobs::results_match_solve(&own);
    let (Ok(said) | Err(said)) = Daemon::connect(&cluster.url_of("tarstuff", 6432, "shared"), &[]);
    assert!(said.contains("pool_mode = session"), "{said}");
}

/// Makes `NAME.pem` and `NAME.key` in the cluster's folder.
fn certify(cluster: &Cluster, name: &str, more: &str) -> String {
    let words = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN={name} \
         -keyout {name}.key -out {name}.pem {more}"
    );
    let output = cluster.command("openssl").args(words.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    format!("{}/{name}.pem", text(cluster.folder()))
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn the_databases_certificate_is_checked_whenever_psql_would_check_it() {
    let cluster = Cluster::new();
    let right = certify(&cluster, "right", "");
    let wrong = certify(&cluster, "wrong", "");
    let signed = "-CA right.pem -CAkey right.key -addext subjectAltName=IP:127.0.0.1";
    certify(&cluster, "server", &format!("{signed} -addext basicConstraints=CA:FALSE"));
    cluster.crash();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    cluster.configure(&format!("listen_addresses = '127.0.0.1'\nport = {port}"));
    cluster.configure("ssl = on\nssl_cert_file = '../server.pem'\nssl_key_file = '../server.key'");
    cluster.start();

    let url = |settings: &str| format!("postgres://tarstuff@127.0.0.1:{port}/postgres?{settings}");
    let home = text(cluster.folder());
    let connect = |settings: &str, roots: &str| {
        Daemon::connect(&url(settings), &[("SSL_CERT_FILE", roots), ("HOME", home)])
    };
    let is_distrusted =
        |outcome: Result<String, String>| outcome.unwrap_err().contains("invalid peer certificate");
    connect("sslmode=require", &wrong).unwrap();
    for mode in ["require", "verify-ca", "verify-full"] {
        let log = connect(&format!("sslmode={mode}&sslrootcert={right}"), "").unwrap();
        assert_eq!(log.contains("use sslmode=verify-full"), mode != "verify-full", "{log}");
        assert!(is_distrusted(connect(&format!("sslmode={mode}&sslrootcert={wrong}"), &right)), "{mode}");
    }
    for settings in ["sslmode=verify-full", "sslrootcert=system"] {
        connect(settings, &right).unwrap();
        assert!(is_distrusted(connect(settings, &wrong)), "{settings}");
    }
    let misnamed = url("sslmode=verify-full&host=localhost&hostaddr=127.0.0.1");
    assert!(is_distrusted(Daemon::connect(&misnamed, &[("PGSSLROOTCERT", &right)])));
    fs::create_dir(cluster.folder().join(".postgresql")).unwrap();
    fs::copy(&wrong, cluster.folder().join(".postgresql/root.crt")).unwrap();
    assert!(is_distrusted(connect("sslmode=require", "")));

    // A batch has no log, and warns all the same.
    let out = cluster.folder().join("out");
    let careless = url(&format!("sslrootcert={right}&connect_timeout=5"));
    let said = run_with("batch - --total-time 1ns --database", &[&careless, "--out", text(&out)], STRIP).err;
    assert!(said.contains("sslrootcert has no effect") && said.contains("`connect_timeout`"), "{said}");
}
