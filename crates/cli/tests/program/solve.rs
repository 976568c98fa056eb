//! Results, limits and exit codes of `solve`.

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::{EVEN_SQUARE, STRIP, endless, program, root, run, run_with};

#[test]
fn a_result_has_the_promised_fields() {
    let solved = run("solve - --json", format!("name: strip\n@TTT\n.TTT\n....\n---\n{EVEN_SQUARE}"));
    let [strip, square] = solved.lines().try_into().unwrap();
    let fields = |line: &Value| {
        json!(
            ["name", "source", "goal", "status", "value", "bound", "solution", "start", "certificate"]
                .map(|key| line.get(key).expect(key))
        )
    };
    assert_eq!(fields(&strip), json!(["strip", "<stdin>:1", "clear", "optimal", 1, 1, "2,1", "0,0", null]));
    assert_eq!(
        fields(&square),
        json!(["", "<stdin>:6", "clear", "impossible", null, null, null, null, null])
    );
    assert!(strip["seconds"].is_f64() && square["reason"].is_string());
    assert!(["expanded", "stored", "peak_bytes"].iter().all(|key| strip["stats"][key].is_u64()));
    assert_eq!((solved.code, solved.err.as_str()), (0, ""));
}

#[test]
fn the_small_suite_gets_its_known_answers() {
    let solved = run("solve data/suites/small.room --json", "");
    let known = fs::read_to_string(root().join("data/suites/small.known.jsonl")).unwrap();
    assert_eq!((solved.code, solved.lines().len()), (0, known.lines().count()));
    for (result, known) in solved.lines().iter().zip(known.lines()) {
        let known: Value = serde_json::from_str(known).unwrap();
        for key in ["name", "status", "value"] {
            assert_eq!(result[key], known[key], "{}", known["name"]);
        }
    }
}

#[test]
fn every_algorithm_agrees() {
    for algorithm in ["auto", "bfs", "astar"] {
        let flags = "--model cuts --threads 2 --memory-limit 64M";
        let solved = run(&format!("solve data/rooms/small.room --json --algorithm {algorithm} {flags}"), "");
        assert_eq!(solved.column("value"), json!([2, null, 2, 1]), "{algorithm}");
    }
}

#[test]
fn flags_replace_the_goal_the_targets_and_the_start() {
    let two_halls = "@#.TTT\n.#.TTT\n.#....";
    let solve = |flags: &str| run(&format!("solve - --json {flags}"), two_halls).only_line();
    assert_eq!(solve("")["status"], "impossible");
    assert_eq!(solve("--goal least-left")["value"], 6);
    assert_eq!(solve("--goal MOST-TARGETS --target 3,0 --target 5,1 --start 2,0")["value"], 2);
    assert_eq!(solve("--start 0,2 --start 2,2")["start"], "2,2");
}

#[test]
fn a_tie_break_claims_the_fewest_cuts() {
    let result =
        run("solve - --json --goal most-targets --target 0,0 --tie-break fewest-cuts", "TTTTT\nTTTTT");
    assert_eq!(result.only_line()["tie_break"], json!({"cuts": 1, "bound": 1}));
}

#[test]
fn a_limit_gives_exit_code_3_and_holds_for_each_puzzle() {
    for (flag, limit) in [("--time-limit 1", "time"), ("--memory-limit 4M", "memory")] {
        let solved =
            run(&format!("solve - --json --algorithm bfs {flag}"), format!("{}---\n{STRIP}", endless()));
        assert_eq!(solved.column("status"), json!(["unknown", "optimal"]));
        assert_eq!((solved.column("limit"), solved.code), (json!([limit, null]), 3));
    }
    assert_eq!(run("solve - --algorithm bfs --time-limit 0.01", endless() + "---\nT").code, 2);
}

#[test]
fn bad_usage_gives_exit_code_2() {
    let flags = [
        "--goal lose",
        "--time-limit -1",
        "--memory-limit lots",
        "--threads 0",
        "--threads 1025",
        "--swords 5",
        "--max-turns 4000000000",
        "--target 1",
        "--model x",
    ];
    for flag in flags {
        let refused = run(&format!("solve - --json {flag}"), STRIP);
        assert_eq!((refused.code, refused.out.as_str()), (2, ""), "{flag}");
        assert!(refused.err.contains(flag.split(' ').next().unwrap()), "{}", refused.err);
    }
}

#[test]
fn the_sample_rooms_are_sound_and_the_first_can_be_cleared() {
    assert_eq!(run("solve data/rooms/cavern.room --json", "").only_line()["status"], "optimal");
    assert_eq!(run("export data/rooms data/suites", "").code, 0);
    for command in ["", "solve", "verify", "check", "rooms", "export"] {
        assert!(run_with(command, &["--help"], "").out.contains("\nExample"), "{command}");
    }
}

fn spawn(words: &str, stdin: &str, close_output: bool) -> Child {
    let mut command = program();
    command.args(words.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    if close_output {
        child.stdout = None;
    }
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    child
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for words in ["solve -", "solve - --json", "export -"] {
        let output = spawn(words, STRIP, true).wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{words}");
    }
}

#[cfg(unix)]
mod ctrl_c {
    use std::io::{BufRead, BufReader};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::hard_room;

    /// Interrupts this long after the first of three puzzles is done, and returns the later results.
    fn interrupt_after(seconds: f64) -> Vec<Value> {
        let puzzles = [STRIP, &hard_room(), STRIP].join("---\n");
        let mut child = spawn("solve - --json --threads 1 --time-limit 3000", &puzzles, false);
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().contains("optimal"));
        std::thread::sleep(Duration::from_secs_f64(seconds));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();

        let results = lines.map(|line| serde_json::from_str(&line).unwrap()).collect();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(String::from_utf8_lossy(&output.stderr).contains("were not tried"));
        results
    }

    #[test]
    fn keeps_what_was_found_and_stops() {
        // On a slow machine, an early signal comes before the search has found anything.
        let mut runs = [0.3, 1.5, 8.0, 40.0].into_iter().map(interrupt_after);
        let has_cuts = |results: &Vec<Value>| results.iter().any(|line| line["value"].as_u64() > Some(0));
        let [stopped] = runs.find(has_cuts).expect("no search was interrupted").try_into().unwrap();
        assert_eq!([&stopped["status"], &stopped["limit"]], ["feasible", "interrupt"]);

        let solution = stopped["solution"].as_str().unwrap();
        let replayed = run_with("verify - --json --solution", &[solution], hard_room()).only_line();
        assert_eq!(replayed["value"], stopped["value"]);
    }
}
