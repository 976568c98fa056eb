//! Roaches head straight for the player, and slide along what is in the way.

use crate::rules::Turn;

impl Turn<'_> {
    pub(super) fn roach_acts(&mut self, roach: usize) {
        if let Some(heading) = self.heading(roach, self.state.player)
            && let Some(step) = self.slide(roach, heading)
        {
            self.step(roach, step);
        }
    }
}
