//! The commands that were played before a puzzle begins.

use super::command::Input;
use super::turn::Turn;

impl Turn<'_> {
    /// Plays them, and counts moves and babies from there. The turn by which monsters keep time runs on.
    pub(super) fn catch_up(&mut self) {
        let layout = self.layout;
        if layout.after.is_empty() {
            return;
        }
        for &command in &layout.after {
            if !Input::of(command, layout).is_some_and(|input| self.play(input)) {
                break;
            }
        }
        self.stabs.clear();
        self.state.moves = 0;
        self.state.babies = 0;
        for actor in &mut self.state.actors {
            actor.born = 0;
        }
    }
}
