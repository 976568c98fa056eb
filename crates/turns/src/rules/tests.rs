//! The recordings that have no player. Whole turns are set against the game by the program's own tests.

use serde_json::{Value, json};
use tarstuff_puzzle::turns::{Direction, Species};
use tarstuff_puzzle::{AnyPuzzle, Overrides, Square, json_entries};

use super::*;

/// The room, with a ring of floor below it where the player and perhaps a monster are out of the way.
fn stage(case: &Value, monsters: Value) -> (Stage, Start) {
    let rows = |layer: &str| {
        let mut rows: Vec<String> = serde_json::from_value(case[layer].clone()).unwrap();
        rows.extend(["#", "."].map(|symbol| symbol.repeat(rows[0].len())));
        rows
    };
    let line = json!({"map": rows("map"), "floor": rows("floor"), "monsters": monsters, "player": [0, rows("map").len() - 1, "S"]});
    let entry = json_entries(&line.to_string(), &Overrides::default()).unwrap().next().unwrap();
    let Ok(AnyPuzzle::Turns(puzzle)) = entry.puzzle else { panic!("{:?}", entry.puzzle) };
    (Stage::new(puzzle.scene()), puzzle.scene().starts[0])
}

fn assert_map(turn: &Turn, rows: &Value, id: &Value) {
    for (y, row) in (0..).zip(rows.as_array().unwrap()) {
        for (x, symbol) in (0..).zip(row.as_str().unwrap().chars()) {
            let kind = turn.state.kind(turn.stage.spot(Square::new(x, y)));
            assert_eq!(kind.map(|kind| kind as usize), "TMG".find(symbol), "{id} at {x},{y}");
        }
    }
}

fn pairs(stage: &Stage, spots: impl Iterator<Item = Spot>) -> Value {
    spots.map(|spot| json!([stage.square(spot).x, stage.square(spot).y])).collect()
}

#[test]
fn unstable_tarstuff_is_cut_as_in_the_game() {
    let text =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/cuts/unstable.jsonl"))
            .unwrap();
    let mut steps = 0;
    for case in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (id, (alone, start)) = (&case["id"], stage(&case, json!([])));
        assert_eq!(start.facing, Direction::S);
        assert_map(&Turn::enter(&alone, start), &case["map_without_monsters"], id);

        let stage = &stage(&case, json!([["roach", 1, start.square.y]])).0;
        let cuttable = |state: &State| {
            pairs(stage, (0..stage.cells.len()).filter(|&spot| state.is_cuttable(stage, spot)))
        };
        let mut turn = Turn::enter(stage, start);
        assert_eq!(cuttable(&turn.state), case["cuttable"], "{id}");
        for step in case["steps"].as_array().unwrap() {
            turn.stabs.clear();
            for action in step["actions"].as_array().unwrap() {
                let [x, y] = serde_json::from_value(action["stab"].clone()).unwrap();
                turn.strike(stage.spot(Square::new(x, y)));
            }
            turn.carry_out_stabs();
            let babies = turn.state.actors.split_off(1);
            turn.state.recount(stage);
            assert!(babies.iter().all(|baby| matches!(baby.species, Species::Baby(_))));
            assert_eq!(pairs(stage, babies.iter().map(|baby| baby.spot(stage))), step["babies"], "{id}");
            assert_map(&turn, &step["map"], id);
            assert_eq!(cuttable(&turn.state), step["cuttable"], "{id}");
            steps += 1;
        }
    }
    assert!(steps > 200, "{steps}");
}
