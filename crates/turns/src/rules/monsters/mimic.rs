//! Mimics copy the player's turns and steps, and have a sword.

use tarstuff_puzzle::turns::Key;

use crate::rules::player::turned;
use crate::rules::{Killer, Turn};

impl Turn<'_> {
    pub(super) fn mimic_acts(&mut self, mimic: usize, key: Key, player_stepped: bool) {
        let before = self.state.actors[mimic];
        self.state.actors[mimic].facing = turned(before.facing, key);
        if let Key::Move(copied) = key
            && player_stepped
            && let Some(step) = self.slide(mimic, copied)
        {
            self.step(mimic, step);
            self.drop_trapdoor(before.spot);
            self.fire_token(self.layout.next(before.spot, step));
        }
        let after = self.state.actors[mimic];
        self.light_fuse_end(after.spot);
        let sword = self.layout.next(after.spot, after.facing);
        self.strike(sword);
        if sword == self.state.player {
            self.die(Killer::Monster(after.species()));
        }
    }
}
