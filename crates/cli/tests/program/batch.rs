//! `tarstuff batch`: its results, its reports, and resuming after damage or a kill.

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::{
    EVEN_SQUARE, Run, STRIP, endless, hard_room, program, root, run, run_with, text, wait_until,
    with_enough_time,
};

const SMALL: &str = "data/suites/small.room";

fn batch(words: &str, out: &Path, stdin: &str) -> Run {
    run_with(&format!("batch --json {words} --out"), &[text(out)], stdin)
}

fn start(words: &str, out: &Path) -> Child {
    let mut command = program();
    command.arg("batch").args(words.split_whitespace()).arg("--out").arg(out);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The whole lines of `results.jsonl`.
pub(super) fn stored(out: &Path) -> Vec<Value> {
    let lines = fs::read_to_string(out.join("results.jsonl")).unwrap_or_default();
    lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

fn assert_same_values(ours: &Run, theirs: &Run) {
    for field in ["name", "source", "status", "value", "bound"] {
        assert_eq!(ours.column(field), theirs.column(field), "{field}");
    }
}

fn assert_certificates_check(results: &Run) {
    let lines = results.lines();
    let paths: Vec<&str> = lines.iter().filter_map(|line| line["certificate"].as_str()).collect();
    assert_eq!(paths.len(), lines.iter().filter(|line| line["status"] != "error").count());
    assert_eq!(run_with("check", &paths, "").code, 0);
}

#[test]
fn a_batch_gives_what_solve_gives_and_a_bad_puzzle_costs_only_itself() {
    let out = tempdir().unwrap();
    let inputs = "- data/holds/tar-and-mud.hold data/rooms/small.room";
    let typed = format!("{STRIP}---\nTT?\n---\n{STRIP}---\ngame: blobs\nOO\n");
    let done = batch(inputs, out.path(), &typed);
    let solved = run(&format!("solve --json {inputs}"), &typed);
    assert_eq!(done.code, 2);
    assert_same_values(&done, &solved);
    assert_eq!(
        (done.column("error"), done.column("assumed")),
        (solved.column("error"), solved.column("assumed"))
    );
    assert_eq!(stored(out.path()), done.lines());
    assert_ne!(done.lines()[0]["certificate"], done.lines()[2]["certificate"]);
    assert_certificates_check(&done);
}

#[test]
fn every_field_of_every_model_comes_through_the_child_and_the_folder() {
    let out = tempdir().unwrap();
    let inputs = "- data/holds/tar-and-mud.hold --threads 1 --tie-break fewest-cuts";
    let typed =
        format!("goal: least-left\n{STRIP}---\ngame: blobs\nOO\n---\nmodel: turns\ngoal: reach\n@..x\n");
    let lasting_fields = |run: Run| {
        let mut lines = run.lines();
        for line in &mut lines {
            let line = line.as_object_mut().unwrap();
            line.retain(|field, _| !["seconds", "first", "certificate", "batch"].contains(&field.as_str()));
            line["stats"] = line["stats"].as_object().unwrap().keys().cloned().collect();
        }
        lines
    };
    let solved = lasting_fields(run(&format!("solve --json {inputs}"), &typed));
    for field in ["tie_break", "solvable", "facing", "assumed"] {
        assert!(solved.iter().any(|line| line.get(field).is_some()), "{field}");
    }
    assert_eq!(lasting_fields(batch(inputs, out.path(), &typed)), solved);
}

#[test]
fn names_stay_text_in_the_table_and_the_page() {
    let out = tempdir().unwrap();
    let names = ["=1+1", "a;@b, \"c\"", "<script>alert(1)</script>", "../../up"];
    let done = batch("-", out.path(), &names.map(|name| format!("name: {name}\n{STRIP}")).join("---\n"));
    assert_eq!((done.code, done.column("name")), (0, json!(names)));

    let table = fs::read_to_string(out.path().join("results.csv")).unwrap();
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[1].starts_with("1,'=1+1,<stdin>:1,clear,optimal,1,1,"), "{table}");
    assert!(rows[2].starts_with(r#"2,"a;'@b, ""c""","#), "{table}");
    let page = fs::read_to_string(out.path().join("report.html")).unwrap();
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;"));
    assert_eq!(page.matches("<figure><svg").count(), 4);
    assert_eq!(fs::read_dir(out.path().join("certificates")).unwrap().count(), 4);
}

#[test]
fn killed_at_random_moments_it_ends_as_an_undisturbed_one() {
    const KILLS: usize = 6;
    let out = tempdir().unwrap();
    let hard = out.path().join("hard.room");
    fs::write(&hard, hard_room()).unwrap();
    let suites = |copies| vec![SMALL; copies].join(" ");
    let mut random = fastrand::Rng::with_seed(9);
    let mut reported = Vec::new();
    for round in 0..KILLS {
        // However fast the machine, the hard room keeps the batch at work, and each round brings new puzzles.
        let before = stored(out.path()).len();
        let words = format!("{} {} --threads 2 --time-limit 3000", suites(round + 1), text(&hard));
        let mut running = start(&words, out.path());
        if round % 2 == 1 {
            wait_until(|| stored(out.path()).len() > before);
        }
        sleep(Duration::from_millis(random.u64(0..200)));
        assert_eq!(running.try_wait().unwrap(), None, "it ended before the kill");
        running.kill().unwrap();
        running.wait().unwrap();
        reported.extend(stored(out.path()));
    }
    assert!(!reported.is_empty() && !out.path().join("report.html").exists());

    let inputs = suites(KILLS);
    let done = batch(&inputs, out.path(), "");
    assert_eq!((done.code, done.err.contains("warning")), (0, false), "{}", done.err);
    assert_same_values(&done, &run(&format!("solve --json {inputs}"), ""));
    assert_certificates_check(&done);
    // One that was solved twice would differ in its seconds.
    let lines = done.lines();
    assert!(reported.iter().all(|line| lines.contains(line)));
}

#[test]
fn a_rerun_redoes_only_undecided_and_edited_puzzles() {
    let out = tempdir().unwrap();
    let seconds = |limit: &str, puzzles: &[&str]| {
        let done =
            batch(&format!("- --algorithm bfs --time-limit {limit}"), out.path(), &puzzles.join("---\n"));
        assert_eq!(done.code, 3, "{}", done.err);
        done.lines().iter().map(|line| line["seconds"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    let hard = &endless();
    // The easy ones are settled first, so that no result rests on the short limits below.
    assert_eq!(batch("- --algorithm bfs", out.path(), &[STRIP, EVEN_SQUARE].join("---\n")).code, 0);
    let first = seconds("0.3", &[STRIP, EVEN_SQUARE, hard]);
    assert_eq!(seconds("0.3", &[STRIP, EVEN_SQUARE, hard]), first);

    let second = seconds("0.4", &[hard, "TTTTT\nTTTTT\n", STRIP]);
    assert!(second[0] > first[2] && second[1] != first[1] && second[2] == first[0], "{first:?} {second:?}");
    assert_eq!(stored(out.path())[2]["source"], "<stdin>:36");
    // Nothing is lost by leaving it out for a while.
    assert_eq!(seconds("0.1", &[EVEN_SQUARE, hard]), [first[1], second[0]]);
}

#[test]
fn damage_is_reported_and_redone() {
    let out = tempdir().unwrap();
    let puzzles = format!("{STRIP}---\n{EVEN_SQUARE}---\n{STRIP}---\n{}", hard_room());
    let within = |seconds: f64| batch(&format!("- --time-limit {seconds}"), out.path(), &puzzles);
    let statuses = json!(["optimal", "impossible", "optimal", "feasible"]);
    let settle = |least| {
        with_enough_time(least, |seconds| {
            let done = within(seconds);
            (done.column("status") == statuses).then_some((seconds, done))
        })
    };
    let (seconds, first) = settle(0.2);
    let results = out.path().join("results.jsonl");
    fs::write(&results, first.out.replacen("\"optimal\"", "\0\0\0", 1) + "{\"name\": \"cut sho").unwrap();
    fs::remove_file(first.lines()[1]["certificate"].as_str().unwrap()).unwrap();
    let checkpoint = fs::read_dir(out.path().join("checkpoints")).unwrap().next().unwrap().unwrap().path();
    let mut bytes = fs::read(&checkpoint).unwrap();
    bytes[100] ^= 1;
    fs::write(&checkpoint, bytes).unwrap();

    let second = within(seconds * 5.0);
    for warning in [
        "results.jsonl:1: this line is damaged",
        "<stdin>:4: its certificate is gone",
        "the checkpoint is damaged",
    ] {
        assert!(second.err.contains(warning), "{}", second.err);
    }
    assert_eq!(second.lines()[2], first.lines()[2]);
    assert_certificates_check(&settle(seconds * 5.0).1);
}

/// Each puzzle but the last has its line or its certificate damaged in a way of its own.
fn redoes_what_was_altered(keeps_checksums: bool) {
    let out = tempdir().unwrap();
    let puzzles =
        format!("{}model: turns\ngoal: reach\n@..x\n---\n{STRIP}", format!("{STRIP}---\n").repeat(6));
    let first = batch("-", out.path(), &puzzles);
    let mut lines = first.lines();
    let certificate = |at: usize| first.lines()[at]["certificate"].as_str().unwrap().to_owned();
    let sound = fs::read_to_string(certificate(0)).unwrap();
    fs::write(certificate(0), "").unwrap();
    fs::write(certificate(1), &sound[..sound.len() / 2]).unwrap();
    fs::write(certificate(2), sound.replace(r#""value":1"#, r#""value":0"#)).unwrap();
    let other = tempdir().unwrap();
    let of_another = batch("-", other.path(), EVEN_SQUARE).only_line();
    fs::copy(of_another["certificate"].as_str().unwrap(), certificate(3)).unwrap();
    let mut texts: Vec<String> = first.out.lines().map(str::to_owned).collect();
    if !keeps_checksums {
        for line in &mut lines {
            line["batch"].as_object_mut().unwrap().retain(|field, _| !field.ends_with("checksum"));
        }
        texts = lines.iter().map(Value::to_string).collect();
    }
    texts[4] = texts[4].replace(r#""value":1"#, r#""value":9"#);
    texts[5] = texts[5].replace(r#""value":1,"bound":1"#, r#""value":9,"bound":9"#);
    texts[6] = texts[6].replace(r#""bound":3"#, r#""bound":2"#);
    fs::write(out.path().join("results.jsonl"), texts.join("\n") + "\n").unwrap();

    let second = batch("-", out.path(), &puzzles);
    assert_eq!(second.err.matches("warning").count(), 7, "{}", second.err);
    assert_eq!(second.err.matches("its certificate is damaged").count(), 3, "{}", second.err);
    assert_same_values(&second, &first);
    assert_eq!(run_with("check", &[text(out.path())], "").code, 0);
    assert_eq!(second.lines()[7]["seconds"], lines[7]["seconds"]);
    let third = batch("-", out.path(), &puzzles);
    assert_eq!((third.err.as_str(), &third.out), ("", &second.out));
}

#[test]
fn an_altered_result_or_certificate_is_redone() {
    redoes_what_was_altered(true);
}

#[test]
fn an_altered_result_or_certificate_is_redone_in_a_folder_without_checksums() {
    redoes_what_was_altered(false);
}

#[test]
fn a_long_report_comes_in_pages() {
    let out = tempdir().unwrap();
    assert_eq!(batch("- --total-time 1ns", out.path(), &[STRIP; 501].join("---\n")).lines().len(), 501);
    let pictures = |name| fs::read_to_string(out.path().join(name)).unwrap().matches("<figure><svg").count();
    assert_eq!([pictures("report.html"), pictures("report-2.html")], [500, 1]);
}

#[test]
fn a_file_that_no_batch_of_this_version_wrote_is_left_alone() {
    for (line, cause) in [
        ("{\"name\": \"mine\"}\n", "no batch wrote this line"),
        ("{\"batch\": {\"format\": 2}}\n", "format 2"),
    ] {
        let out = tempdir().unwrap();
        fs::write(out.path().join("results.jsonl"), line).unwrap();
        let refused = batch("-", out.path(), STRIP);
        assert!(refused.code == 2 && refused.err.contains(cause), "{}", refused.err);
        assert_eq!(fs::read_to_string(out.path().join("results.jsonl")).unwrap(), line);
    }
}

/// The files in these folders of a sample, which must never be regenerated.
fn copy_of_frozen(name: &str, folders: &[&str]) -> TempDir {
    let out = tempdir().unwrap();
    let frozen = root().join("data/frozen").join(name);
    for folder in folders {
        fs::create_dir_all(out.path().join(folder)).unwrap();
        for file in fs::read_dir(frozen.join(folder)).unwrap().flatten().filter(|it| it.path().is_file()) {
            fs::copy(file.path(), out.path().join(folder).join(file.file_name())).unwrap();
        }
    }
    out
}

#[test]
fn a_folder_of_format_1_still_resumes() {
    let out = copy_of_frozen("batch-1", &["", "certificates", "checkpoints"]);
    let before = stored(out.path());
    let done = batch("data/frozen/batch-1.room --time-limit 600", out.path(), "");
    assert_eq!(done.column("status"), json!(["optimal", "error", "optimal", "optimal"]));
    assert!(!done.err.contains("warning"), "{}", done.err);
    assert!([0, 2].iter().all(|&at| done.lines()[at]["seconds"] == before[at]["seconds"]));
    assert_eq!(fs::read_dir(out.path().join("checkpoints")).unwrap().count(), 0);
}

#[test]
fn a_folder_with_checksums_still_resumes_and_its_certificate_keeps_its_caveat() {
    let out = copy_of_frozen("batch-1-checksums", &["", "certificates"]);
    let before = stored(out.path());
    let done = batch("data/frozen/batch-1-checksums/nest.hold", out.path(), "");
    assert_eq!((done.err.as_str(), &done.only_line()["seconds"]), ("", &before[0]["seconds"]));
    let checked = run_with("check --json --explain", &[text(out.path())], "").only_line();
    assert!(checked["explanation"][1].as_str().unwrap().contains("also has tar mothers"), "{checked}");
}

#[test]
fn a_checkpoint_of_format_2_still_has_its_keys() {
    let out = copy_of_frozen("turns-2", &["checkpoints"]);
    let done = batch("data/frozen/turns-2/room.room --time-limit 0.000001", out.path(), "");
    assert_eq!((done.err.as_str(), &done.only_line()["status"]), ("", &json!("feasible")));
}

#[test]
fn a_result_that_may_not_hold_in_the_game_says_so_where_it_is_read() {
    let out = tempdir().unwrap();
    let said = run_with("batch data/faults/script-sets-weapon.hold --out", &[text(out.path())], "").out;
    assert!(said.contains("tarstuff survey"), "{said}");
    let read = |name| fs::read_to_string(out.path().join(name)).unwrap();
    assert!(read("results.csv").contains("The proof may not hold in the game"));
    assert!(read("report.html").contains(r#"<p class="caveat">The proof may not hold in the game"#));
}

#[test]
fn the_total_time_ends_it() {
    let done = batch("- --time-limit 3000 --total-time 1s", tempdir().unwrap().path(), &hard_room());
    assert!(done.code == 3 && done.only_line()["limit"].is_string(), "{}", done.out);

    let puzzles = format!("{STRIP}---\nmodel: turns\n{STRIP}@..");
    // This is over before the clock can be read again.
    let untried = batch("- --goal most-babies --total-time 1ns", tempdir().unwrap().path(), &puzzles);
    assert_eq!((untried.code, untried.column("status")), (3, json!(["unknown", "unknown"])));
    assert_eq!(untried.column("bound"), json!([6, 6]));
}

#[test]
fn a_result_that_is_used_again_has_the_assumptions_of_its_new_source() {
    let out = tempdir().unwrap();
    let room = "data/holds/tar-and-mud.hold --room 1E";
    let first = batch(room, out.path(), "").only_line();
    let exported = batch("-", out.path(), &run(&format!("export {room}"), "").out).only_line();
    assert_eq!((&exported["seconds"], exported.get("assumed")), (&first["seconds"], None));
    assert!(first["assumed"].is_array() && batch(room, out.path(), "").only_line() == first);
}

#[cfg(target_os = "linux")]
mod mishaps {
    use std::process::Command;

    use super::*;

    fn signal(name: &str, process: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).output().unwrap();
    }

    /// Returns once the easy room is done, which the hard one before it must not starve, and the hard one
    /// has a solution.
    fn start_hard(folder: &Path) -> Child {
        let file = folder.join("rooms.room");
        fs::write(&file, format!("{}---\n{STRIP}", hard_room())).unwrap();
        let running = start(&format!("{} --threads 1 --time-limit 3000", text(&file)), folder);
        let short_tries = || fs::read_to_string(folder.join("earlier.jsonl")).unwrap_or_default();
        wait_until(|| stored(folder).len() == 1 && short_tries().contains(r#""status":"feasible""#));
        running
    }

    #[test]
    fn a_second_batch_is_refused_and_a_signal_ends_the_first_with_its_best() {
        let out = tempdir().unwrap();
        let mut running = start_hard(out.path());
        let second = batch("-", out.path(), EVEN_SQUARE);
        assert_eq!(running.try_wait().unwrap(), None, "it ended before the signal");
        signal("TERM", &running.id().to_string());
        assert_eq!(running.wait_with_output().unwrap().status.code(), Some(3));
        assert!(
            second.code == 2 && second.err.contains("another batch is using this folder"),
            "{}",
            second.err
        );
        assert_eq!(
            stored(out.path()).iter().map(|line| &line["status"]).collect::<Vec<_>>(),
            ["feasible", "optimal"]
        );
    }

    #[test]
    fn a_puzzle_whose_process_keeps_dying_costs_only_itself() {
        let out = tempdir().unwrap();
        let mut running = start_hard(out.path());
        wait_until(|| {
            for thread in fs::read_dir(format!("/proc/{}/task", running.id())).unwrap().flatten() {
                let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
                for child in children.split_whitespace() {
                    signal("KILL", child);
                }
            }
            running.try_wait().unwrap().is_some()
        });
        let said = String::from_utf8(running.wait_with_output().unwrap().stderr).unwrap();
        assert!(said.contains("error: ") && said.contains("rooms.room:1: the solver died"), "{said}");
        assert_eq!(
            stored(out.path()).iter().map(|line| &line["status"]).collect::<Vec<_>>(),
            ["feasible", "optimal"]
        );
    }

    #[test]
    fn a_full_disk_is_an_error_and_the_same_command_resumes() {
        let out = tempdir().unwrap();
        // No file may pass 50 kB, which is about half of the results.
        let script = format!("trap '' XFSZ; ulimit -f 100; exec \"$0\" batch {SMALL} --out \"$1\"");
        let mut shell = Command::new("sh");
        let full = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_tarstuff"), text(out.path())])
            .current_dir(root())
            .output()
            .unwrap();
        let said = String::from_utf8(full.stderr).unwrap();
        let before = stored(out.path());
        assert!(full.status.code() == Some(2) && said.contains("cannot write it"), "{said}");

        let done = batch(SMALL, out.path(), "");
        assert_same_values(&done, &run(&format!("solve --json {SMALL}"), ""));
        assert!(!before.is_empty() && before.iter().all(|line| done.lines().contains(line)));
    }
}
