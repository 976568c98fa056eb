//! Demos from before game 3.0, in which keys move a cursor to where a double is placed.

use tarstuff_hold::{Demo, HoldRoom};
use tarstuff_puzzle::turns::{Command, Key, TurnPuzzle};
use tarstuff_puzzle::{Overrides, Solution};
use tarstuff_turns::Play;

/// The demo with a placement for each use of the cursor. Whoever plays it next reports any fault of its own.
pub(super) fn resolved(room: HoldRoom, demo: Demo, chosen: &Overrides) -> Demo {
    // The keys meant what they did from the demo's own start.
    let mut overrides = Overrides::default();
    overrides.omit_unknown = true;
    overrides.mastered = chosen.mastered;
    match room.demo_puzzle(&demo, &overrides) {
        Ok((puzzle, _)) => demo.with_placements(with_placements(&puzzle)),
        Err(_) => demo,
    }
}

fn with_placements(puzzle: &TurnPuzzle) -> Vec<Command> {
    let scene = puzzle.scene();
    let mut play = Play::new(puzzle, scene.starts[0]);
    let mut cursor = play.player().square;
    let mut commands = Vec::new();
    for stored in scene.solution.as_ref().and_then(Solution::commands).unwrap_or_default() {
        match stored {
            Command::Press(Key::Move(direction)) if play.placing().is_some() => {
                let (dx, dy) = direction.step();
                if scene.contains(cursor.offset(dx, dy)) {
                    cursor = cursor.offset(dx, dy);
                }
            }
            // Turning does nothing, and nor does waiting on a square that takes no double.
            Command::Press(key) if play.placing().is_some() => {
                if key == Key::Wait && play.act(Command::Place(cursor)) {
                    commands.push(Command::Place(cursor));
                }
            }
            _ => {
                play.act(stored);
                commands.push(stored);
                cursor = play.player().square;
            }
        }
    }
    commands
}
