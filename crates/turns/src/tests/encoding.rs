//! A state that is stored after every move must play on as one that is not.

use super::recordings::{Recorded, recorded};
use crate::problem::Problem;
use crate::rules::{Encoding, Ending, State, Turn};

/// All that can be seen of a state.
fn view(state: &State) -> impl PartialEq + std::fmt::Debug {
    let monsters: Vec<_> = state.actors.iter().map(|actor| (actor.spot, actor.species())).collect();
    (state.layers.clone(), monsters, state.player, state.facing, state.condition, state.ending, state.counts)
}

#[test]
fn a_state_that_is_stored_after_every_move_plays_on_as_one_that_is_not() {
    let mut moves = 0;
    for Recorded { puzzle, commands, .. } in recorded() {
        let problem = Problem::new(puzzle.scene());
        let Problem { layout, roots, .. } = &problem;
        let encoding = Encoding::new(layout);
        let mut words = Vec::new();
        let mut kept = Turn::resume(layout, roots[0].clone());
        let mut stored = Turn::resume(layout, roots[0].clone());
        for input in problem.inputs(&commands).unwrap() {
            assert!(kept.play(input) && stored.play(input));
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
