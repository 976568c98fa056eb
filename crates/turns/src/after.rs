//! The step from a puzzle to what is left of it after some commands.

use tarstuff_puzzle::turns::{Command, Start, TurnPuzzle};

use crate::play::Play;
use crate::rules::Ending;

/// The puzzle after these commands, from each start at which they can be played without losing. `None` if there
/// is no such start.
pub fn begin_after(puzzle: &TurnPuzzle, commands: &[Command]) -> Option<TurnPuzzle> {
    let scene = puzzle.scene();
    if scene.max_turns.is_some_and(|most| commands.len() > most as usize) {
        return None;
    }
    let gets_through = |&start: &Start| {
        let mut play = Play::new(puzzle, start);
        play.act_all(commands) && matches!(play.ending(), None | Some(Ending::Left))
    };
    let starts: Vec<Start> = scene.starts.iter().copied().filter(gets_through).collect();
    (!starts.is_empty()).then(|| puzzle.after(commands, starts))
}
