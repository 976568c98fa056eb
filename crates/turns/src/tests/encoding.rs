//! A state that is stored after every move must play on as one that is not.

use std::path::Path;

use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_puzzle::{AnyPuzzle, Overrides, json_entries};

use crate::problem::Problem;
use crate::rules::{Encoding, Ending, Input, State, Turn};

/// Every recording of whole turns, of whatever family.
fn recorded() -> Vec<TurnPuzzle> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/play");
    let mut puzzles = Vec::new();
    for file in folder.read_dir().unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for entry in json_entries(&text, &Overrides::default()).unwrap() {
            let Ok(AnyPuzzle::Turns(puzzle)) = entry.puzzle else { panic!("{:?}", entry.puzzle) };
            puzzles.push(puzzle);
        }
    }
    puzzles
}

/// All that can be seen of a state.
fn view(state: &State) -> impl PartialEq + std::fmt::Debug {
    let monsters: Vec<_> = state.actors.iter().map(|actor| (actor.spot, actor.species())).collect();
    (state.layers.clone(), monsters, state.player, state.facing, state.ending, state.counts)
}

#[test]
fn a_state_that_is_stored_after_every_move_plays_on_as_one_that_is_not() {
    let mut moves = 0;
    for puzzle in recorded() {
        let Problem { layout, roots, .. } = &Problem::new(puzzle.scene());
        let encoding = Encoding::new(layout);
        let mut words = Vec::new();
        let mut kept = Turn::resume(layout, roots[0].clone());
        let mut stored = Turn::resume(layout, roots[0].clone());
        for key in puzzle.scene().solution.as_ref().unwrap().keys().unwrap() {
            assert!(kept.play(Input::Press(key)) && stored.play(Input::Press(key)));
            assert_eq!(view(&kept.state), view(&stored.state), "{}", puzzle.scene().name);
            if matches!(kept.state.ending, Some(Ending::Died(_))) {
                break;
            }
            encoding.encode(&stored.state, &mut words);
            stored.state = roots[0].clone();
            encoding.decode(layout, &words, &mut stored.state);
            moves += 1;
        }
    }
    assert!(moves > 4000, "{moves}");
}
