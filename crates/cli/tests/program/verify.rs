//! `verify`

use serde_json::{Value, json};

use crate::{run, run_with};

fn verdict(solution: &str) -> (Value, i32) {
    let verified = run_with("verify - --json --solution", &[solution], "solution: 2,0\nTTTTT\nTTTTT");
    let line = verified.only_line();
    let keys = ["legal", "meets_goal", "value", "cuts", "babies", "left", "failed_step"];
    (json!(keys.map(|key| &line[key])), verified.code)
}

#[test]
fn a_solution_is_right_short_or_illegal() {
    assert_eq!(verdict("1,0 3,0"), (json!([true, true, 2, 2, 8, 0, null]), 0));
    assert_eq!(verdict("1,0"), (json!([true, false, null, 1, 3, 6, null]), 1));
    assert_eq!(verdict(""), (json!([true, false, null, 0, 0, 10, null]), 1));
    assert_eq!(verdict("1,0 4,0"), (json!([false, false, null, 1, 3, 6, 2]), 1));
    assert_eq!(verdict("1,0+3,0"), (json!([false, false, null, 0, 0, 10, 1]), 1));
}

#[test]
fn the_solution_in_the_file_is_the_default() {
    let verified = run("verify - --json", "solution: 1,0\nTTT\nTTT\n---\nTT\nTT");
    assert_eq!((verified.column("value"), verified.code), (json!([1, null]), 2));
    assert!(verified.err.contains("<stdin>:5: it has no solution"), "{}", verified.err);
}

#[test]
fn people_are_told_which_step_is_wrong_and_why() {
    let verified = run("verify - --solution -3,99", "TTT\nTTT");
    assert!(verified.out.contains("Illegal: step 1: there is no tarstuff at -3,99."), "{}", verified.err);
    assert_eq!(run("verify - --solution 1;0", "TTT\nTTT").code, 2);
}

#[test]
fn double_stabs_switches_and_blasts_are_played() {
    let room = "TTTT..TT3..#TT\nTTTT..TT1..#TT\n...........#.*";
    let steps = "1,0+2,0 switch:tar-mud 6,0 bomb:13,2";
    let line =
        |swords| run_with("verify - --json --solution", &[steps, "--swords", swords], room).only_line();
    assert_eq!(["value", "cuts", "babies"].map(|key| line("2")[key].clone()), [3, 3, 9]);
    assert_eq!(line("1")["failed_step"], 1);
}
