//! Runs the real program as users do.

mod after;
mod audit;
mod batch;
mod beating;
mod blobs;
mod certificates;
mod export;
mod faults;
mod holds;
mod inputs;
#[cfg(all(target_os = "linux", feature = "service"))]
mod opening;
mod people;
mod render;
#[cfg(all(unix, feature = "service"))]
mod service;
mod solve;
mod survey;
mod turn_audit;
mod turns;
mod values;
mod verify;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use serde_json::Value;

/// One cut clears it.
const STRIP: &str = "TTT\nTTT\n";
/// Its nine corners cannot be paired off.
const EVEN_SQUARE: &str = "TTTT\nTTTT\nTTTT\nTTTT\n";
/// Only there so that a failure is no hang.
const PATIENCE: Duration = Duration::from_secs(120);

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

    /// These fields of the only line.
    #[track_caller]
    fn fields<const N: usize>(&self, keys: [&str; N]) -> Value {
        fields(&self.only_line(), keys)
    }
}

fn fields<const N: usize>(line: &Value, keys: [&str; N]) -> Value {
    keys.iter().map(|&key| line[key].clone()).collect()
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

/// The XML of a hold or a demo.
fn unzipped(path: &Path) -> String {
    let mut xml = String::new();
    GzDecoder::new(File::open(path).unwrap()).read_to_string(&mut xml).unwrap();
    xml
}

#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(30));
    }
}

#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    eventually(|| is_so().then_some(()));
}

/// For a search that uses up its time: a slow machine needs a higher limit, in seconds, to get as far.
#[track_caller]
fn with_enough_time<T>(least: f64, attempt: impl FnMut(f64) -> Option<T>) -> T {
    let limits = [1.0, 5.0, 25.0, 125.0].map(|factor| least * factor);
    limits.into_iter().find_map(attempt).expect("no time limit was enough")
}

/// A room with far too many states for breadth-first search ever to finish.
fn endless() -> String {
    format!("{}\n", "T".repeat(37)).repeat(31)
}

/// One blob of gel, over three times the size of the game's rooms, with walls and holes strewn all over it.
/// Any play is a solution, and no method is near proving one best.
fn hard_room() -> String {
    const SIDE: usize = 66;
    const BLOCK: usize = 6;
    let mut random = fastrand::Rng::with_seed(1);
    let mut rows = vec![['G'; SIDE]; SIDE];
    for top in (0..SIDE).step_by(BLOCK) {
        for left in (0..SIDE).step_by(BLOCK) {
            // Two squares from the block's edge, a gap leaves the gel round it stable.
            let y = top + usize::from(random.u8(2..4));
            let x = left + usize::from(random.u8(2..4));
            rows[y][x] = if random.bool() { '#' } else { '.' };
        }
    }
    let map: String = rows.iter().map(|row| String::from_iter(row) + "\n").collect();
    format!("goal: most-babies\n{map}")
}
