//! `--model cuts` for a room that was read in the turn model.

use tarstuff_hold::Assumptions;
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_puzzle::{AnyPuzzle, Overrides, Puzzle, Solution};
use tarstuff_solver::{Relaxed, relax};
use tarstuff_turns::replay_commands;

use super::puzzles::{BadInput, Game, GameRoom, Input};
use super::selection::Selection;

/// Any other puzzle stays as it is.
pub(super) fn relaxed(input: Input, selection: &Selection) -> Result<Input, BadInput> {
    let Some(in_turns) = input.puzzle.as_turns() else { return Ok(input) };
    let relaxed = relax(in_turns, &selection.overrides).map_err(|cause| input.refuse(cause))?;
    let assumptions = assumptions(&relaxed, input.assumptions.as_ref());
    let game_room = GameRoom { puzzle: input.puzzle.clone(), omitted: assumptions.omitted.clone() };
    Ok(Input {
        game: selection.wants_game.then(|| game(in_turns, &relaxed.puzzle, &selection.overrides)),
        game_room: selection.wants_game_room.then_some(game_room),
        puzzle: relaxed.puzzle.into(),
        assumptions: Some(assumptions),
        demo: None,
        ..input
    })
}

/// What a hold's room rested on in the turn model still counts.
fn assumptions(relaxed: &Relaxed, in_turns: Option<&Assumptions>) -> Assumptions {
    let mut assumptions = Assumptions::of_cuts();
    assumptions.assumed.clone_from(&relaxed.assumed);
    assumptions.left_out.clone_from(&relaxed.left_out);
    assumptions.unstable.clone_from(&relaxed.unstable);
    if let Some(in_turns) = in_turns {
        assumptions
            .assumed
            .extend(in_turns.assumed.iter().map(|it| format!("as when the keys were played, {it}")));
        assumptions.left_out.extend_from_slice(&in_turns.left_out);
        assumptions.omitted.clone_from(&in_turns.omitted);
    }
    assumptions
}

/// The room's own keys are its demo.
fn game(in_turns: &TurnPuzzle, in_cuts: &Puzzle, chosen: &Overrides) -> Game {
    let mut scene = in_turns.scene().clone();
    scene.goal = in_cuts.goal();
    scene.leave_by.clear();
    let keys = scene.solution.as_ref().and_then(Solution::commands);
    let demo = keys.map(|keys| in_turns.after(&[], vec![replay_commands(in_turns, &keys).start()]));
    let mut lesser = chosen.clone();
    lesser.swords = Some(in_cuts.room().swords - 1);
    Game {
        in_turns: scene
            .into_puzzle(&Overrides::default())
            .map(AnyPuzzle::from)
            .map_err(|error| error.to_string()),
        demo: demo.map(|demo| Ok(demo.into())),
        with_a_mimic_less: relax(in_turns, &lesser).ok().map(|relaxed| relaxed.puzzle.into()),
    }
}
