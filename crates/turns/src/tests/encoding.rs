//! A state that is stored after every move must play on as one that is not.

use tarstuff_puzzle::turns::catalogue::Element;
use tarstuff_puzzle::turns::{Command, TurnPuzzle};
use tarstuff_testing::scene_with;

use super::recordings::{Recorded, recorded};
use crate::Play;
use crate::problem::Problem;
use crate::rules::{Encoding, Ending, State, Turn};

/// All that can be seen of a state.
fn view(state: &State) -> impl PartialEq + std::fmt::Debug {
    let monsters: Vec<_> = state.actors.iter().map(|actor| (actor.spot, actor.species())).collect();
    (state.layers.clone(), monsters, state.player, state.facing, state.condition, state.ending, state.counts)
}

/// Plays with and without storing, and counts the moves after which the two were compared.
fn compare(puzzle: &TurnPuzzle, commands: &[Command]) -> usize {
    let mut moves = 0;
    let problem = Problem::new(puzzle.scene(), puzzle.scene().starts.clone());
    let Problem { layout, roots, .. } = &problem;
    let encoding = Encoding::new(layout);
    let mut words = Vec::new();
    let mut kept = Turn::resume(layout, roots[0].clone());
    let mut stored = Turn::resume(layout, roots[0].clone());
    for input in problem.inputs(commands).unwrap() {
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
    moves
}

#[test]
fn a_state_that_is_stored_after_every_move_plays_on_as_one_that_is_not() {
    let mut moves = 0;
    for Recorded { puzzle, commands, .. } in recorded() {
        moves += compare(&puzzle, &commands);
    }
    assert!(moves > 4000, "{moves}");
}

fn random_commands(puzzle: &TurnPuzzle, seed: u64) -> Vec<Command> {
    const MOST_MOVES: usize = 40;
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut play = Play::new(puzzle, puzzle.scene().starts[0]);
    let mut commands = Vec::new();
    while commands.len() < MOST_MOVES
        && play.ending().is_none()
        && let Some(command) = rng.choice(play.commands())
        && play.act(command)
    {
        commands.push(command);
    }
    commands
}

#[test]
fn each_element_is_stored_whole() {
    for element in Element::all() {
        let mut moves = 0;
        for seed in 0..30 {
            let puzzle = scene_with(element, seed);
            moves += compare(&puzzle, &random_commands(&puzzle, seed));
        }
        assert!(moves > 50, "{element:?}: {moves}");
    }
}
