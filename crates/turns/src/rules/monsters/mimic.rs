//! Mimics copy the player's turns and steps.

use tarstuff_puzzle::turns::{Direction, Key};

use crate::rules::Turn;
use crate::rules::swords::{Swing, turned};

impl Turn<'_> {
    pub(super) fn mimic_moves(&mut self, mimic: usize, key: Key, player_moved: bool) -> Option<Swing> {
        let Key::Move(copied) = key else {
            let facing = turned(self.state.actors[mimic].facing, key);
            self.state.actors[mimic].facing = facing;
            return Swing::of(key, None, facing);
        };
        let was_armed = self.sword_of(mimic).is_some();
        let step = if player_moved { self.slide(mimic, copied) } else { None };
        if let Some(step) = step {
            self.mimic_steps(mimic, step, was_armed);
        }
        if !was_armed {
            self.state.actors[mimic].facing = step.unwrap_or(copied);
        }
        Swing::of(key, step, self.state.actors[mimic].facing)
    }

    fn mimic_steps(&mut self, mimic: usize, step: Direction, is_armed: bool) {
        let from = self.state.actors[mimic].spot;
        let to = self.layout.next(from, step);
        self.push_any_mirror(to, step);
        self.step(mimic, step);
        if is_armed {
            self.drop_trapdoor(from);
        }
        self.fire_token(to);
    }
}
