//! Babies are born of loose tarstuff. Those of gel cannot slide.

use tarstuff_puzzle::Kind;

use crate::rules::{Breed, Spot, Turn};

impl Turn<'_> {
    pub(in crate::rules) fn bear(&mut self, spot: Spot, kind: Kind) {
        self.spawn(spot, Breed::Baby(kind));
        self.state.babies += 1;
    }

    pub(super) fn baby_acts(&mut self, baby: usize, kind: Kind) {
        match kind {
            Kind::Tar | Kind::Mud => self.roach_acts(baby),
            Kind::Gel => self.go_straight(baby),
        }
    }

    fn go_straight(&mut self, monster: usize) {
        if let Some(step) = self.heading(monster, self.state.player)
            && self.is_open(monster, step)
        {
            self.step(monster, step);
        }
    }
}
