//! The searches against each other, and the stored form against play, on recorded and on tiny rooms.

use std::time::Duration;

use tarstuff_puzzle::{AnyPuzzle, Overrides, json_entries};

use super::packing::Packing;
use super::*;
use crate::rules::Ending;

fn recorded(family: &str) -> Vec<TurnPuzzle> {
    let text =
        std::fs::read_to_string(format!("{}/../../data/play/{family}.jsonl", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    let turns = |puzzle| if let AnyPuzzle::Turns(puzzle) = puzzle { puzzle } else { unreachable!() };
    json_entries(&text, &Overrides::default()).unwrap().map(|entry| turns(entry.puzzle.unwrap())).collect()
}

#[test]
fn a_state_that_is_stored_after_every_turn_plays_on_as_one_that_is_not() {
    let mut turns = 0;
    for puzzle in ["everything", "rare", "mothers", "terrain"].into_iter().flat_map(recorded) {
        let Problem { stage, aim, roots, .. } = &Problem::new(puzzle.scene());
        let (packing, mut words) = (Packing::new(stage, aim, roots), [Vec::new(), Vec::new()]);
        let [mut kept, mut stored] = [(); 2].map(|()| Turn::resume(stage, roots[0].clone()));
        for key in puzzle.scene().solution.as_ref().unwrap().keys().unwrap() {
            kept.play(key);
            stored.play(key);
            if kept.state.ending.is_some() || !packing.pack(stage, &stored.state, &mut words[0]) {
                break;
            }
            stored.state = roots[0].clone();
            packing.unpack(stage, &words[0], &mut stored.state);
            packing.pack(stage, &kept.state, &mut words[1]);
            assert_eq!(
                (&words[0], kept.state.scenery()),
                (&words[1], stored.state.scenery()),
                "{}",
                puzzle.scene().name
            );
            turns += 1;
        }
        assert_eq!(matches!(kept.state.ending, Some(Ending::Died(_))), stored.state.ending.is_some());
    }
    assert!(turns > 2000, "{turns}");
}

fn tiny(seed: u64) -> TurnPuzzle {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let goal = ["clear", "uncover", "reach", "conquer", "win", "most-babies", "least-left", "most-targets"]
        [seed as usize % 8];
    let kind = rng.choice(["T", "T", "M"]).unwrap();
    let mut odd = || char::from(*rng.choice(b"......#_t1%B>~*").unwrap());
    let rows =
        format!("{kind}{kind}{kind}{}\n{kind}{kind}{kind}{}\n.{}.{}\n.@..", odd(), odd(), odd(), odd());
    let monsters = rng.choice(["", "", "roach 3,3", "mimic 3,3 N", "tar mother 0,0"]).unwrap();
    let limit = if monsters.contains("mother") || seed.is_multiple_of(5) { "max-turns: 9\n" } else { "" };
    let text =
        format!("model: turns\ngoal: {goal}\n{limit}facing: S\ntargets: 1,0\nmonsters: {monsters}\n{rows}");
    if let AnyPuzzle::Turns(puzzle) = text.parse().unwrap() { puzzle } else { unreachable!() }
}

#[test]
fn auto_and_astar_agree_with_plain_search() {
    let mut solved = 0;
    for puzzle in (0..96).map(tiny) {
        let values = [Method::Bfs, Method::AStar, Method::Auto].map(|method| {
            let outcome = solve(
                &puzzle,
                &Hint::default(),
                method,
                &Budget::new(Duration::MAX, 1 << 30, Default::default()),
                &|_, _| (),
            );
            let value = outcome.best.map(|route| crate::replay(&puzzle, &route.keys).value().unwrap());
            assert_eq!((outcome.limit, outcome.bound), (None, value), "{method:?} on\n{puzzle}");
            value
        });
        assert_eq!(values, [values[0]; 3], "{puzzle}");
        solved += u32::from(values[0].is_some_and(|value| value > 1));
    }
    assert!(solved > 40, "{solved}");
}
