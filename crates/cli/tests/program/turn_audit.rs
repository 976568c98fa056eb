//! `tarstuff audit` in the turn model.

use serde_json::{Value, json};

use super::run;
use super::survey::SOUND;

fn audit(flags: &str, room: &str) -> (i32, Value) {
    let audited = run(&format!("audit - --json --threads 1 {flags}"), room);
    (audited.code, audited.only_line())
}

fn best_keys() -> String {
    run("solve - --json", SOUND).only_line()["solution"].as_str().unwrap().to_owned()
}

#[test]
fn keys_are_optimal_or_beaten_or_broken() {
    let best = best_keys();
    for (keys, code, verdict) in
        [(best.clone(), 0, "optimal"), (format!("5{best}"), 1, "shortcut"), ("55".into(), 1, "broken")]
    {
        let (exit, line) = audit(&format!("--solution {keys}"), SOUND);
        assert_eq!((exit, &line["verdict"], &line["best"]), (code, &json!(verdict), &json!(best.len())));
    }
}

#[test]
fn a_lynchpin_is_needed_until_there_is_a_way_round_it() {
    let (code, line) = audit("--lynchpin 1,4", SOUND);
    assert_eq!((code, &line["tricks"][0]["needed"]), (0, &json!(true)));
    let (code, line) = audit("--lynchpin 1,4", &SOUND.replace("#..#.#TT##\n#O", "#....#TT##\n#O"));
    assert_eq!(
        (code, &line["verdict"], &line["tricks"][0]["needed"]),
        (1, &json!("shortcut"), &json!(false))
    );
    assert!(run("audit - --lynchpin 1,1", SOUND).err.contains("there is no tarstuff, orb"));
    assert_eq!(audit("--forbid 1,4", SOUND).1["verdict"], "broken");
}

#[test]
fn an_attempt_is_hopeless_from_the_step_past_the_arrow() {
    let room = "goal: win\nstarts: 2,1 N\narrows: 4,1 E\nmap:\n#######\n#>....#\n#######\n";
    assert_eq!(audit("--attempt 5666", room).1["hopeless_after"], 3);
}

#[test]
fn a_holds_demo_is_the_intended_solution() {
    let line = run("audit data/holds/tar-and-mud.demo --model turns --json --time-limit 0.2", "").only_line();
    let demo = run("verify data/holds/tar-and-mud.demo --json", "").only_line();
    assert_eq!((&line["intended_from"], &line["intended"]), (&json!("demo"), &demo["value"]));
}
