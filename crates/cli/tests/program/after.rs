//! `--after`, and rooms of the turn model in the cut model.

use serde_json::json;

use super::{run, run_with, text};

const LONG_STRIP: &str = "TTTTT\nTTTTT\n";
const CORRIDOR: &str =
    "goal: win\nstarts: 1,1 E\nmonsters: roach 4,1\nsolution: 6666\nmap:\n######\n#....>\n######\n";
/// The first key kills the mother.
const NURSERY: &str =
    "model: turns\nstarts: 0,0 SE\nmonsters: tar mother 1,0\nmap:\n.TT....\n.TT.TTT\n....TTT\n";

#[test]
fn after_cuts_only_the_rest_counts() {
    let rest = run("solve - --json --after 1,0", LONG_STRIP).only_line();
    assert_eq!((&rest["status"], &rest["value"]), (&json!("optimal"), &json!(1)));
    assert_eq!(run("solve - --json --after 2,0", LONG_STRIP).only_line()["status"], "impossible");
    assert!(run("export - --after 1,0", LONG_STRIP).out.contains("..TTT\n..TTT"));
    let illegal = run("solve - --after 0,0", LONG_STRIP);
    assert!(illegal.code == 2 && illegal.err.contains("step 1 of --after is illegal"), "{}", illegal.err);
}

#[test]
fn after_keys_the_room_goes_on_from_there_and_survives_export() {
    let exported = run("export - --after 66", CORRIDOR).out;
    for (flags, room) in [("--after 66", CORRIDOR), ("--after-turns 2", CORRIDOR), ("", &exported)] {
        let rest = run(&format!("solve - --json {flags}"), room).only_line();
        assert_eq!((&rest["status"], &rest["value"]), (&json!("optimal"), &json!(2)), "{flags}");
    }
    assert!(run("solve - --after-turns 5", CORRIDOR).err.contains("give at most 4"));
    assert!(run("solve - --after wwww", CORRIDOR).err.contains("the player dies"));
    assert_ne!(run("render - --after 66", CORRIDOR).out, run("render -", CORRIDOR).out);
}

#[test]
fn a_demo_written_after_some_turns_has_the_whole_visit() {
    let folder = tempfile::tempdir().unwrap();
    let words = "solve data/holds/tar-and-mud.demo --json --first --after-turns 3 --demos";
    let rest = run_with(words, &[text(folder.path())], "").only_line();
    let demo = rest["demo"].as_str().unwrap();
    let whole = run_with("verify --json --hold data/holds/tar-and-mud.hold", &[demo], "").only_line();
    assert_eq!(
        (&whole["victory"], whole["turns"].as_u64()),
        (&json!(true), rest["value"].as_u64().map(|it| it + 3))
    );
}

#[test]
fn once_the_mothers_are_dead_the_cut_model_proves_what_is_left() {
    let too_soon = run("solve - --model cuts --after 5", NURSERY);
    assert!(too_soon.code == 2 && too_soon.err.contains("still alive"), "{}", too_soon.err);

    let folder = tempfile::tempdir().unwrap();
    let words = "solve - --json --model cuts --goal least-left --after q --certificates";
    let rest = run_with(words, &[text(folder.path())], NURSERY).only_line();
    assert_eq!((&rest["status"], &rest["left_out"]), (&json!("optimal"), &json!([])), "{rest}");
    assert_eq!(run_with("check", &[text(folder.path())], "").code, 0);
}

#[test]
fn a_typed_room_of_the_turn_model_lists_what_the_cut_model_leaves_out() {
    let relaxed = run("solve - --json --model cuts", NURSERY).only_line();
    assert_eq!(
        (&relaxed["status"], &relaxed["impossible_carries_over"]),
        (&json!("impossible"), &json!(false))
    );
    assert_eq!(relaxed["left_out"], json!(["tar mothers"]));
}
