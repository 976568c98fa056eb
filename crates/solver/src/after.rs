//! What is left of a room of the cut model after some steps.

use tarstuff_proof::{Failure, Position, replay};
use tarstuff_puzzle::{Overrides, Puzzle, Solution, Square};

/// The room after these steps, with the entrances from which they are legal. Its own solution is kept as far as
/// that goes on from them.
pub fn after_cuts(puzzle: &Puzzle, steps: &Solution) -> Result<Puzzle, Failure> {
    let played = replay(puzzle, steps);
    if let Some(failure) = played.failure {
        return Err(failure);
    }
    let mut setup = puzzle.to_setup();
    setup.solution = puzzle.solution().and_then(|own| own.after(steps));
    setup.room = played.after;
    setup.room.starts = starts_for(puzzle, steps);
    Ok(setup
        .into_puzzle(&Overrides::default())
        .expect("legal steps keep a room stable, and its entrances free"))
}

/// The entrances from which these steps are legal.
pub(crate) fn starts_for(puzzle: &Puzzle, play: &Solution) -> Vec<Square> {
    let mut starts = Vec::new();
    for (start, mut position) in Position::entrances(puzzle.room()) {
        if play.steps().iter().all(|step| position.play(step).is_ok()) {
            starts.extend(start);
        }
    }
    starts
}
