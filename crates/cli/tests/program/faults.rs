//! Small inputs whose right answers are the game's.

use serde_json::json;

use super::run;

#[test]
fn the_stab_made_on_stepping_onto_stairs_is_never_carried_out() {
    let words =
        "verify data/faults/stab-on-stairs.hold --goal win --start 0,1 --facing E --solution 6 --json";
    let played = run(words, "").only_line();
    assert_eq!(json!([played["victory"], played["left"]]), json!([true, 4]));
}

#[test]
fn the_search_finds_the_way_out_onto_a_crumbly_wall_or_a_monster() {
    for name in ["exit-onto-crumbly", "exit-onto-monster"] {
        let solved = run(&format!("solve data/faults/{name}.hold --goal win --json"), "").only_line();
        assert_eq!(solved["status"], "optimal", "{name}");
    }
}

#[test]
fn keys_are_found_for_tar_that_only_a_mimic_potion_reaches() {
    let room = "model: turns\nfacing: W\npotions: 6,1 mimic\nTT..#...\nTT..#..@\nTT..#...\n";
    assert_eq!(run("keys - --json", room).only_line()["playable"], true);
}

#[test]
fn a_room_with_few_states_and_many_strikes_is_proven() {
    let solved = run("solve data/faults/few-states.room --time-limit 600 --json", "").only_line();
    assert_eq!(json!([solved["status"], solved["value"]]), json!(["optimal", 46]));
}

#[test]
fn the_certificates_with_a_forbidden_switcher_and_with_a_strike_of_switched_tar_are_valid() {
    let checked = run("check data/faults --json", "");
    assert_eq!((checked.column("valid"), checked.code), (json!([true, true]), 0));
}
