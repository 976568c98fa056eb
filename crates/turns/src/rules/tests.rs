//! The recordings that have no player. Whole turns are set against the game in `crate::tests`.

use serde_json::{Value, json};
use tarstuff_puzzle::turns::{Direction, Start};
use tarstuff_puzzle::{AnyPuzzle, Overrides, Square, json_entries};

use super::*;

/// The room, with a ring of floor below it where the player and perhaps a monster are out of the way.
fn layout(case: &Value, monsters: Value) -> (Layout, Start) {
    let rows = |layer: &str| {
        let mut rows: Vec<String> = serde_json::from_value(case[layer].clone()).unwrap();
        rows.extend(["#", "."].map(|symbol| symbol.repeat(rows[0].len())));
        rows
    };
    let line = json!({"map": rows("map"), "floor": rows("floor"), "monsters": monsters, "player": [0, rows("map").len() - 1, "S"]});
    let entry = json_entries(&line.to_string(), &Overrides::default()).unwrap().next().unwrap();
    let Ok(AnyPuzzle::Turns(puzzle)) = entry.puzzle else { panic!("{:?}", entry.puzzle) };
    (Layout::new(puzzle.scene()), puzzle.scene().starts[0])
}

fn assert_map(turn: &Turn, rows: &Value, id: &Value) {
    for (y, row) in (0..).zip(rows.as_array().unwrap()) {
        for (x, symbol) in (0..).zip(row.as_str().unwrap().chars()) {
            let kind = turn.state.kind(turn.layout.spot(Square::new(x, y)));
            assert_eq!(kind.map(|kind| kind as usize), "TMG".find(symbol), "{id} at {x},{y}");
        }
    }
}

fn pairs(layout: &Layout, spots: impl Iterator<Item = Spot>) -> Value {
    spots.map(|spot| json!([layout.square(spot).x, layout.square(spot).y])).collect()
}

#[test]
fn unstable_tarstuff_is_cut_as_in_the_game() {
    let text =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/cuts/unstable.jsonl"))
            .unwrap();
    let mut steps = 0;
    for case in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (id, (alone, start)) = (&case["id"], layout(&case, json!([])));
        assert_eq!(start.facing, Direction::S);
        assert_map(&Turn::enter(&alone, start), &case["map_without_monsters"], id);

        let layout = &layout(&case, json!([["roach", 1, start.square.y]])).0;
        let cuttable =
            |state: &State| pairs(layout, layout.spots().filter(|&spot| state.is_cuttable(layout, spot)));
        let mut turn = Turn::enter(layout, start);
        assert_eq!(cuttable(&turn.state), case["cuttable"], "{id}");
        for step in case["steps"].as_array().unwrap() {
            turn.stabs.clear();
            for action in step["actions"].as_array().unwrap() {
                let [x, y] = serde_json::from_value(action["stab"].clone()).unwrap();
                turn.strike(layout.spot(Square::new(x, y)), None);
            }
            turn.carry_out_stabs();
            let babies = turn.state.actors.split_off(1);
            turn.state.recount(layout);
            assert!(babies.iter().all(|baby| matches!(baby.breed, Breed::Baby(_))));
            assert_eq!(pairs(layout, babies.iter().map(|baby| baby.spot)), step["babies"], "{id}");
            assert_map(&turn, &step["map"], id);
            assert_eq!(cuttable(&turn.state), step["cuttable"], "{id}");
            steps += 1;
        }
    }
    assert!(steps > 200, "{steps}");
}
