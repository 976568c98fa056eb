//! Rock golems and wubbas take the one step that they want, or none. A golem dies into rubble.

use crate::rules::{Breed, Turn};

impl Turn<'_> {
    pub(super) fn golem_acts(&mut self, monster: usize) {
        let target = self.target(monster);
        let advised = self.advice_towards(monster, target).and_then(|advice| advice.all().first().copied());
        if let Some(step) = advised.or_else(|| self.heading(monster, target))
            && self.is_open(monster, step)
        {
            self.step(monster, step);
        }
    }

    pub(in crate::rules) fn crush(&mut self, golem: usize) {
        self.state.actors[golem].breed = Breed::Rubble;
        self.state.actors[golem].is_warm = false;
        self.state.counts.hostile -= 1;
        self.forget_paths();
    }
}
