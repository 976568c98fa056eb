//! Breadth-first search over [`Play`] alone. It shares no encoding, bound or list of commands with the engine.

use std::collections::HashSet;

use tarstuff_puzzle::Goal;
use tarstuff_puzzle::turns::{Command, Key, Scene, TurnPuzzle};

use crate::Play;

/// The value of the best solution, among those within the puzzle's most moves.
pub(super) fn best_value(puzzle: &TurnPuzzle) -> Option<u32> {
    let scene = puzzle.scene();
    let mut plays: Vec<Play> = scene.starts.iter().map(|&start| Play::new(puzzle, start)).collect();
    let mut best: Option<(i64, u32)> = None;
    for _ in 0..=scene.max_turns.expect("a naive search needs an end") {
        let ranked = plays.iter().filter_map(|play| Some((loss(puzzle, play), play.value()?)));
        best = ranked.chain(best).min();
        if best.is_some_and(|(loss, _)| loss == 0) && scene.goal != Goal::MostBabies {
            break;
        }
        // Whole states are compared, with every field that they have.
        let mut seen = HashSet::new();
        let living = plays.iter().filter(|play| play.ending().is_none());
        plays = living
            .flat_map(|play| children(scene, play))
            .filter(|child| seen.insert(child.state().clone()))
            .collect();
    }
    best.map(|(_, value)| value)
}

/// What the goal cares about before moves.
fn loss(puzzle: &TurnPuzzle, play: &Play) -> i64 {
    let scene = puzzle.scene();
    let is_covered_target = |&square: &_| scene[square].target && play.cell(square).kind().is_some();
    match scene.goal {
        Goal::MostBabies => -i64::from(play.babies()),
        Goal::LeastLeft => play.left().into(),
        Goal::MostTargets => scene.squares().filter(is_covered_target).count() as i64,
        _ => 0,
    }
}

/// Tries every key, and on every square a placement and a switch.
fn children(scene: &Scene, play: &Play) -> Vec<Play> {
    let with_squares = scene.squares().flat_map(|square| [Command::Place(square), Command::SwitchTo(square)]);
    let mut children = Vec::new();
    let mut child = play.clone();
    for command in Key::ALL.map(Command::Press).into_iter().chain(with_squares) {
        if child.act(command) {
            children.push(std::mem::replace(&mut child, play.clone()));
        }
    }
    children
}
