//! `audit`, on the manual's examples and on holds, and `--forbid`.

use serde_json::{Value, json};

use crate::{run, run_with, text};

fn audited<const N: usize>(words: &str, keys: [&str; N]) -> (Value, i32) {
    let audit = run(&format!("audit {words} --json"), "");
    let line = audit.only_line();
    (json!(keys.map(|key| line.pointer(&format!("/{key}")).unwrap_or(&Value::Null)).to_vec()), audit.code)
}

#[test]
fn a_shortcut_is_found_and_its_repair_holds() {
    let keys = ["verdict", "intended", "best", "always_cut", "solutions_are_all"];
    assert_eq!(audited("data/audits/shortcut.room", keys), (json!(["shortcut", 4, 1, [], true]), 1));
    let repaired = json!(["optimal", 4, 4, ["2,3", "3,3", "4,3", "5,3"], true]);
    assert_eq!(audited("data/audits/shortcut-repaired.room", keys), (repaired, 0));
    let drawn = run("audit data/audits/shortcut.room", "").out;
    assert!(drawn.contains("@ - - - -xT .##") && drawn.contains("@ T T T T + .##"), "{drawn}");
}

#[test]
fn a_mimic_may_be_idle_or_needed() {
    let keys = ["intended_from", "tricks/0/trick", "tricks/0/needed"];
    assert_eq!(audited("data/audits/idle-mimic.room", keys).0, json!(["puzzle", "mimic", false]));
    assert_eq!(
        audited("data/holds/mimic-and-bomb.hold --room entrance", keys),
        (json!(["demo", "mimic", true]), 0)
    );
    assert_eq!(audited("data/holds/mimic-and-bomb.hold --room 1E", keys), (json!(["demo", "bomb", true]), 0));
    assert_eq!(
        audited("data/holds/gel-and-switcher.hold --room 1E", keys),
        (json!(["demo", "switcher", true]), 0)
    );
}

#[test]
fn either_plate_but_not_both_is_certified() {
    let folder = tempfile::tempdir().unwrap();
    let line =
        run_with("audit data/audits/either-plate.room --json --certificates", &[text(folder.path())], "")
            .only_line();
    assert_eq!(line["exclusive_targets"], json!([["9,0", "9,7"]]));
    let checked =
        run_with("check --json", &[line["certificates"]["getting 9,0 and 9,7"].as_str().unwrap()], "");
    assert!(checked.code == 0 && checked.out.contains("impossible"), "{}", checked.out);
}

#[test]
fn a_broken_solution_is_named_with_its_step() {
    let keys = ["verdict", "failed_step", "reason"];
    let broken = json!(["broken", 1, "6,3 is out of reach"]);
    assert_eq!(audited("data/audits/shortcut-repaired.room --solution 6,3", keys), (broken, 1));
    let attempt = run_with("audit - --json --attempt", &["2,0"], "TTTTT\nTTTTT").only_line();
    assert_eq!(
        (&attempt["hopeless_after"], &attempt["losing_first_cuts"]),
        (&json!(1), &json!(["2,0", "2,1"]))
    );
}

#[test]
fn a_way_round_in_a_hold_is_confirmed_with_keys_or_labelled() {
    let keys = ["verdict", "tricks/0/confirmed", "tricks/0/keys"];
    let (found, code) = audited("data/holds/tar-and-mud.demo --lynchpin 5,15", keys);
    assert_eq!(
        (&found[0], &found[1], found[2].is_string(), code),
        (&json!("shortcut"), &json!(true), true, 1)
    );
    let (doubt, _) =
        audited("data/holds/mimic-and-bomb.hold --room 1S --lynchpin 1,17", ["tricks/2/unconfirmed_because"]);
    assert!(doubt[0].as_str().unwrap().contains("doors and gates are open"), "{doubt}");
}

#[test]
fn a_limit_leaves_questions_undecided() {
    // With no time at all, no question reaches the engine, however easy it is.
    let words = "data/audits/shortcut-repaired.room --time-limit 0.000000001";
    let (found, code) = audited(words, ["complete", "always_cut", "solutions_are_all"]);
    assert_eq!(found, json!([false, [], null]));
    assert_eq!(code, 3);
    let (undecided, _) = audited(words, ["undecided"]);
    assert!(undecided[0].as_array().unwrap().contains(&json!("not cutting 2,3")), "{undecided}");
}

#[test]
fn targets_that_need_different_starts_exclude_each_other() {
    let (found, _) = audited("data/faults/either-start.room", ["exclusive_targets", "never_reached"]);
    assert_eq!(found, json!([[["1,0", "3,0"]], []]));
}

#[test]
fn an_attempt_is_always_answered() {
    let keys = ["attempt_failed_step", "attempt_reason", "hopeless_after"];
    let (illegal, _) = audited("data/faults/strip.room --attempt 0,0", keys);
    assert_eq!(illegal, json!([1, "there is no tarstuff at 0,0", null]));
    assert_eq!(audited("data/faults/strip.room --attempt 2,0", keys).0, json!([null, null, null]));

    let said = |attempt| run_with("audit - --attempt", &[attempt], "TTTTT\nTTTTT").out;
    assert!(said("1,0").contains("After the attempt, a solution is still left."));
    let hopeful = said("1,0 1,0");
    assert!(hopeful.contains("The attempt is illegal at step 2"), "{hopeful}");
    assert!(hopeful.contains("Before that step, a solution is still left."), "{hopeful}");
    let hopeless = said("2,0 2,0");
    assert!(hopeless.contains("The attempt is illegal at step 2"), "{hopeless}");
    assert!(hopeless.contains("The attempt became hopeless at step 1."), "{hopeless}");
}

#[test]
fn solve_does_without_what_is_forbidden() {
    let value = |room: &str, square| run(&format!("solve - --json --forbid {square}"), room).only_line();
    assert_eq!(value("TTT\nTTT", "1,0")["solution"], "1,1");
    assert_eq!(value("TT1\nTT.", "2,0")["status"], "impossible");
    assert_eq!(value("TT*.*\nTT...", "4,0")["status"], "impossible", "the other bomb would set it off");
    assert!(
        value("TT.\nTT.", "2,0")["error"].as_str().unwrap().contains("no tarstuff, switcher or bomb at 2,0")
    );
    let unarmed = run("solve data/holds/mimic-and-bomb.hold --room entrance --forbid 2,13 --json", "");
    assert_eq!(unarmed.column("status"), json!(["impossible"]));
}
