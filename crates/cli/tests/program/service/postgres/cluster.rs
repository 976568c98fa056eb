//! A PostgreSQL of one test's own. Unless it is told otherwise, it listens only on a socket in its folder.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::text;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub(super) struct Cluster {
    folder: TempDir,
    pub(super) url: String,
}

impl Cluster {
    pub(super) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        if rustix::process::geteuid().is_root() {
            std::os::unix::fs::chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut cluster = Self { folder, url: String::new() };
        cluster.url = cluster.url_of("tarstuff", 5432, "postgres");
        cluster.run(
            "initdb",
            &["--username=tarstuff", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"],
        );
        let sockets = text(cluster.folder());
        cluster
            .configure(&format!("listen_addresses = ''\nport = 5432\nunix_socket_directories = '{sockets}'"));
        cluster.start();
        cluster
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn socket(&self, port: u16) -> PathBuf {
        self.folder().join(format!(".s.PGSQL.{port}"))
    }

    /// The port only names a socket in the folder.
    pub(super) fn url_of(&self, user: &str, port: u16, database: &str) -> String {
        format!("postgres://{user}:sesame@localhost:{port}/{database}?host={}", text(self.folder()))
    }

    /// The settings count from the next start.
    pub(super) fn configure(&self, settings: &str) {
        let mut file = File::options().append(true).open(self.folder().join("data/postgresql.conf")).unwrap();
        writeln!(file, "{settings}").unwrap();
    }

    pub(super) fn start(&self) {
        self.run("pg_ctl", &["start", "--log=log"]);
    }

    /// As abrupt as a power cut.
    pub(super) fn crash(&self) {
        self.run("pg_ctl", &["stop", "--mode=immediate"]);
    }

    /// Runs a statement as the superuser, and gives what it prints.
    pub(super) fn sql(&self, sql: &str) -> String {
        self.run("psql", &["--no-psqlrc", "--tuples-only", "--command", sql, &self.url]).trim().to_owned()
    }

    /// A program that runs in the folder, as its owner.
    pub(super) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("PGDATA", self.folder().join("data"));
        if rustix::process::geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn run(&self, tool: &str, args: &[&str]) -> String {
        let output = self.tool(tool).args(args).output().unwrap();
        assert!(output.status.success(), "{tool}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn tool(&self, tool: &str) -> Command {
        let bin = std::env::var_os("TARSTUFF_TEST_POSTGRES_BIN")
            .expect("TARSTUFF_TEST_POSTGRES_BIN is the folder of initdb");
        self.command(Path::new(&bin).join(tool))
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        _ = self.tool("pg_ctl").args(["stop", "--mode=immediate"]).output();
    }
}
