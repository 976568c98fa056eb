//! Runs the real program as users do.

mod audit;
mod batch;
mod blobs;
mod certificates;
mod holds;
mod inputs;
mod people;
mod render;
#[cfg(unix)]
mod service;
mod solve;
mod turns;
mod verify;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// One cut clears it.
const STRIP: &str = "TTT\nTTT\n";
/// Its nine corners cannot be paired off.
const EVEN_SQUARE: &str = "TTTT\nTTTT\nTTTT\nTTTT\n";

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    /// Fails if standard output has anything but JSON lines.
    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// One field of every line.
    fn column(&self, key: &str) -> Value {
        self.lines().iter().map(|line| line[key].clone()).collect()
    }

    #[track_caller]
    fn only_line(&self) -> Value {
        let [line] = self.lines().try_into().expect(&self.err);
        line
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tarstuff"));
    command.current_dir(root()).env_remove("CLICOLOR_FORCE");
    command
}

/// Runs from the repository's root, with `words` split at spaces and `more` as they are.
fn run_with(words: &str, more: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::from_std(program());
    let output =
        command.args(words.split_whitespace()).args(more).write_stdin(stdin.as_ref()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(words: &str, stdin: impl AsRef<[u8]>) -> Run {
    run_with(words, &[], stdin)
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// A room with far too many states for breadth-first search ever to finish.
fn endless() -> String {
    format!("{}\n", "T".repeat(37)).repeat(31)
}

/// It soon has a solution, and then stays undecided for minutes.
fn hard_room() -> String {
    run("export data/suites/full.room --room full-055-gel-tight-most-babies", "").out
}
