//! Coming and going, in holds whose right answers are the game's.

use serde_json::json;

use crate::run;

#[test]
fn the_fewest_turns_are_the_games() {
    for (name, goal, turns) in [
        ("enter-on-crumbly", "win", 1),
        ("enter-on-monster", "win", 1),
        ("enter-on-stairs", "win", 1),
        ("v160-diagonal-door", "conquer", 4),
    ] {
        let solved = run(&format!("solve data/faults/{name}.hold --goal {goal} --json"), "").only_line();
        assert_eq!(json!([solved["status"], solved["value"]]), json!(["optimal", turns]), "{name}");
    }
}

#[test]
fn the_player_leaves_onto_a_crumbly_wall_or_a_monster() {
    for name in ["exit-onto-crumbly", "exit-onto-monster"] {
        let words = format!("verify data/faults/{name}.hold --goal win --solution 644 --json");
        assert_eq!(run(&words, "").only_line()["victory"], true, "{name}");
    }
}

#[test]
fn a_diagonal_move_tries_only_the_square_straight_across() {
    let words =
        "verify data/faults/no-diagonal-exit.hold --goal win --start 1,2 --facing N --solution 17 --json";
    assert_eq!(run(words, "").only_line()["victory"], false);
}

#[test]
fn an_arrow_next_door_bars_the_only_way_in() {
    let refused = run("solve data/faults/enter-against-arrow.hold --goal win", "");
    assert!(refused.code == 2 && refused.err.contains("no known way in"), "{}", refused.err);
}
